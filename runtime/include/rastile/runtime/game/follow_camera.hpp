#pragma once
#include <rastile/runtime/game/random.hpp>
#include <rastile/runtime/scene.hpp>

namespace rastile {

struct FollowOptions {
    Size view;  ///< The size of the view in world pixels: at zoom 1, the game's size.
    /// The area that the view stays inside, such as the level. The view is centred on a smaller
    /// area. A width or height of 0 leaves that axis unbounded.
    Rect bounds;
    /// A box in the middle of the view, in which the target moves without scrolling.
    Size dead_zone;
    /// The fraction of the distance that remains after each tick: 0 is rigid, and 0.9 is soft.
    double smoothing = 0;
    /// Let a shake show what is beyond `bounds`. Without it, a one-screen room cannot shake.
    bool shakes_past_bounds = false;
};

/// A camera that follows a target. It moves by whole pixels, and a target that moves steadily does
/// not jitter on the screen. The scene must outlive it.
class FollowCamera {
public:
    /// Adds the camera to the scene, where it stays after this object is destroyed. Throws
    /// `bad-argument` if the view is empty.
    FollowCamera(Scene& scene, FollowOptions follow_options, Camera camera = {});

    /// Moves toward the target's position in the world; call it once a tick. The first call jumps.
    void follow(Vec2 target);
    /// Centres the view on the target at once, with no smoothing.
    void jump_to(Vec2 target);
    /// Screen shake of up to `pixels`, which dies down over `ticks`. See `shakes_past_bounds`.
    void shake(int pixels, int ticks) noexcept;

    [[nodiscard]] CameraId id() const noexcept { return id_; }
    /// The area of the world in view, without the shake.
    [[nodiscard]] Rect view() const noexcept { return Rect::at(corner_, options.view); }

    FollowOptions options;  ///< May be changed at any time.

private:
    [[nodiscard]] Point within_bounds(Point corner) const;

    Scene* scene_;
    CameraId id_;
    Vec2 ideal_;  ///< The top-left of the view, before it is put on a pixel.
    Point corner_;
    bool started_ = false;
    int shake_pixels_ = 0;
    int shake_ticks_ = 0;
    int shake_left_ = 0;
    RandomSource shaker_{1};
};

}  // namespace rastile
