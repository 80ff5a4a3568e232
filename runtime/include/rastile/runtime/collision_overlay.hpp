#pragma once
#include <rastile/runtime/collision.hpp>

#include <vector>

namespace rastile {

/// Debug drawing of collision shapes, on top of a scene: solids in red, one-way platforms in
/// orange, triggers in blue, colliders in green and contacts in yellow. The collision world must
/// outlive it.
class CollisionOverlay {
public:
    explicit CollisionOverlay(CollisionWorld& world);
    CollisionOverlay(const CollisionOverlay&) = delete;
    CollisionOverlay& operator=(const CollisionOverlay&) = delete;
    ~CollisionOverlay();

    /// Shows the shapes in this area of the world as they are now. The cost depends on its size.
    void show(Rect area);
    /// Shows the shapes that the scene's cameras see in a frame of this size.
    void show_views(Size frame);
    void hide();

    /// Draws the same shapes straight onto a finished frame, without changing the scene.
    void draw_views(ImageView frame);

private:
    void show_areas(std::span<const Rect> areas);

    collision::State& state_;
    std::vector<ActorId> blocks_;
};

}  // namespace rastile
