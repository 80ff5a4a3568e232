#include <rastile/runtime/game/follow_camera.hpp>

#include <cmath>
#include <rastile/core/diagnostic.hpp>

namespace rastile {
namespace {

/// One axis of the options.
struct FollowAxis {
    int view = 0;
    int dead_zone = 0;
    int start = 0;
    int length = 0;  ///< Of the bounds; 0 for none.
    double smoothing = 0;

    [[nodiscard]] double bounded(double edge) const {
        if (length <= 0) return edge;
        if (length < view) return start + floor_div(length - view, 2);
        return std::clamp<double>(edge, start, start + length - view);
    }

    void follow(double target, double& ideal, int& edge) const {
        const int middle = view / 2;
        const int slack = std::max(dead_zone, 0) / 2;
        const double goal =
            bounded(std::clamp(ideal, target - middle - slack, target - middle + slack));
        if (goal == ideal) {
            ideal = edge = snap(bounded(edge));
            return;
        }
        const bool forward = goal > ideal;
        const double left = (ideal - goal) * std::clamp(smoothing, 0.0, 0.999);
        ideal = std::abs(left) < 1.0 / 64 ? goal : goal + left;
        // Rounding the target's place on the screen, rather than the camera's in the world, is what
        // keeps the two from rounding in opposite ways. The nudge absorbs floating-point noise.
        const int wanted = snap(target) - snap(target - ideal + 1e-6);
        edge = forward ? std::max(edge, wanted) : std::min(edge, wanted);
        // Bounds that have just changed are entered smoothly too.
        if (bounded(ideal) == ideal) edge = snap(bounded(edge));
    }
};

FollowAxis follow_axis_x(const FollowOptions& options) {
    return {options.view.width, options.dead_zone.width, options.bounds.x, options.bounds.width,
            options.smoothing};
}

FollowAxis follow_axis_y(const FollowOptions& options) {
    return {options.view.height, options.dead_zone.height, options.bounds.y, options.bounds.height,
            options.smoothing};
}

}  // namespace

FollowCamera::FollowCamera(Scene& scene, FollowOptions follow_options, Camera camera)
    : options(follow_options), scene_(&scene) {
    if (options.view.empty()) {
        throw Error("bad-argument", "a camera that follows has no view",
                    "set FollowOptions::view, usually to game.size()");
    }
    id_ = scene.add(std::move(camera));
}

Point FollowCamera::within_bounds(Point corner) const {
    return {snap(follow_axis_x(options).bounded(corner.x)),
            snap(follow_axis_y(options).bounded(corner.y))};
}

void FollowCamera::jump_to(Vec2 target) {
    corner_ = within_bounds(snap(target) - Point{options.view.width / 2, options.view.height / 2});
    ideal_ = to_vec2(corner_);
    started_ = true;
    scene_->edit(id_).position = ideal_;
}

void FollowCamera::follow(Vec2 target) {
    if (!started_) jump_to(target);
    follow_axis_x(options).follow(target.x, ideal_.x, corner_.x);
    follow_axis_y(options).follow(target.y, ideal_.y, corner_.y);
    Point shown = corner_;
    if (shake_left_ > 0) {
        const int reach = static_cast<int>(
            ceil_div<std::int64_t>(std::int64_t{shake_pixels_} * shake_left_--, shake_ticks_));
        shown = shown + Point{shaker_.between(-reach, reach), shaker_.between(-reach, reach)};
        if (!options.shakes_past_bounds) shown = within_bounds(shown);
    }
    scene_->edit(id_).position = to_vec2(shown);
}

void FollowCamera::shake(int pixels, int ticks) noexcept {
    shake_pixels_ = std::clamp(pixels, 0, max_coordinate);
    shake_ticks_ = shake_left_ = ticks;
}

}  // namespace rastile
