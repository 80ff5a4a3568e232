#pragma once
#include <rastile/core/geometry.hpp>
#include <rastile/runtime/effects.hpp>
#include <rastile/runtime/id.hpp>

#include <cstdint>

namespace rastile {

/// A view of the world, drawn into a rectangle of the frame. Where viewports overlap, the camera
/// that was added later is on top.
struct Camera {
    Vec2 position;  ///< The world pixel at the viewport's top-left, rounded down.
    /// The rectangle of the frame to draw into, within 2^19 pixels of (0, 0). If it is all zeros,
    /// the whole frame.
    Rect viewport;
    /// The magnification, from 1/256 to 256. It uses nearest-neighbour sampling, and never leaves a
    /// seam between tiles.
    double zoom = 1;
    /// A visibility mask: it draws whatever has one of these bits in `groups`.
    std::uint32_t sees = ~0U;
    OptionalEffects effects;

    /// The world pixel that a pixel of the frame shows, such as the one under the mouse. Parallax
    /// and effects are left out.
    [[nodiscard]] Vec2 to_world(Point frame_pixel) const noexcept;
    /// The first pixel of the frame that shows a place in the world. It may be outside the frame.
    [[nodiscard]] Point to_frame(Vec2 world) const noexcept;

    friend bool operator==(const Camera&, const Camera&) = default;
};

using CameraId = Id<Camera>;

/// Parallax scrolling. The shift on each axis is floor((1 − factor) × (view's centre + origin)).
struct Parallax {
    Vec2 factor{1, 1};  ///< 1 scrolls with the world, and 0 stays on the screen.
    Vec2 origin;        ///< In world pixels.

    friend bool operator==(const Parallax&, const Parallax&) = default;
};

/// The coordinate space of a position.
enum class Space : std::uint8_t {
    world,
    screen,  ///< From the frame's top-left corner. Cameras do not move or zoom it.
};

}  // namespace rastile
