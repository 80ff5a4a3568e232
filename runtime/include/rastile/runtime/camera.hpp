#pragma once
#include <rastile/core/geometry.hpp>
#include <rastile/runtime/effects.hpp>
#include <rastile/runtime/id.hpp>

#include <cstdint>

namespace rastile {

/// A view of the world in a part of the frame. Where viewports overlap, the later camera's hides
/// the earlier one's.
struct Camera {
    Vec2 position;  ///< The world pixel at the viewport's top-left, rounded down.
    Rect viewport;  ///< In frame pixels, within 2^19 of (0, 0). Left zeroed, it is the whole frame.
    /// Frame pixels for each world pixel, from 1/256 to 256. Each frame pixel shows the world pixel
    /// under its centre, so no zoom opens a seam.
    double zoom = 1;
    std::uint32_t sees = ~0U;  ///< It draws what has one of these bits in its `groups`.
    OptionalEffects effects;

    friend bool operator==(const Camera&, const Camera&) = default;
};

using CameraId = Id<Camera>;

/// Shifts a thing by floor((1 − factor) × (the view's centre + origin)), on each axis.
struct Parallax {
    Vec2 factor{1, 1};  ///< 1 scrolls with the world, and 0 stays on the screen.
    Vec2 origin;        ///< In world pixels.

    friend bool operator==(const Parallax&, const Parallax&) = default;
};

/// What a position is measured from.
enum class Space : std::uint8_t {
    world,
    screen,  ///< The frame's top-left. No camera moves or zooms it.
};

}  // namespace rastile
