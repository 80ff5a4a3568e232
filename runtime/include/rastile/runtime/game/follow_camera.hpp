#pragma once
#include <rastile/runtime/game/random.hpp>
#include <rastile/runtime/scene.hpp>

namespace rastile {

struct FollowOptions {
    Size view;  ///< The world pixels that the camera shows: the game's size, at zoom 1.
    /// The view stays inside, or is centred on a smaller one. A side of 0 leaves that axis free.
    Rect bounds;
    Size dead_zone;  ///< The target moves freely within so many pixels, in the middle of the view.
    /// The part of the way that is still left after each tick: 0 is rigid, and 0.9 is soft.
    double smoothing = 0;
};

/// Adds a camera to a scene, and keeps a target in its view. It moves by whole pixels, and a target
/// that moves steadily never steps back and forth on the screen. The scene must outlive it.
class FollowCamera {
public:
    /// Throws `bad-argument` if the view is empty. The camera stays in the scene when this goes.
    FollowCamera(Scene& scene, FollowOptions follow_options, Camera camera = {});

    /// Call it once a tick, with the target's new place in world pixels. The first call jumps.
    void follow(Vec2 target);
    /// Centres the view at once, as after a door.
    void jump_to(Vec2 target);
    /// Shakes by up to `pixels`, dying down over `ticks`. It never shows what is out of bounds.
    void shake(int pixels, int ticks) noexcept;

    [[nodiscard]] CameraId id() const noexcept { return id_; }
    /// What it shows of the world, without the shaking.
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
