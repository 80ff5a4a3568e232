#include <rastile/runtime/camera.hpp>

namespace rastile {

// A pixel of the frame shows the world pixel under its centre.

Vec2 Camera::to_world(Point frame_pixel) const noexcept {
    const Vec2 centre = to_vec2(frame_pixel) - to_vec2(viewport.origin()) + Vec2{0.5, 0.5};
    return to_vec2(snap(position) + snap(Vec2{centre.x / zoom, centre.y / zoom}));
}

Point Camera::to_frame(Vec2 world) const noexcept {
    const Vec2 edge = to_vec2(snap(world) - snap(position)) * zoom;
    return viewport.origin() - snap(Vec2{0.5, 0.5} - edge);
}

}  // namespace rastile
