#pragma once
#include <rastile/runtime/collision.hpp>

#include <vector>

namespace rastile {

/// Shows what collides, in front of all else in the world's scene: the exposed faces of solids in
/// red, one-way platforms in orange and triggers in blue; colliders in green; and what is in
/// contact in yellow. The world must outlive it.
class CollisionOverlay {
public:
    explicit CollisionOverlay(CollisionWorld& world) : state_(*world.state_) {}
    CollisionOverlay(const CollisionOverlay&) = delete;
    CollisionOverlay& operator=(const CollisionOverlay&) = delete;
    ~CollisionOverlay();

    /// Shows these world pixels as they are now, and no others. The cost follows their number.
    void show(Rect area);
    /// The same for all that the scene's cameras see in a frame of this size.
    void show_views(Size frame);
    void hide();

    /// Draws what `show_views` would over a finished frame, and leaves the scene alone.
    void draw_views(ImageView frame);

private:
    void show_areas(std::span<const Rect> areas);

    collision::State& state_;
    std::vector<ActorId> blocks_;
};

}  // namespace rastile
