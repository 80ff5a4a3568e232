#pragma once
#include <optional>

#include "raster/block.hpp"

namespace rastile {

/// Scales and rotates a block about its `pivot`, and puts the pivot at `offset`.
struct Transform {
    Vec2 pivot;
    Vec2 scale{1, 1};
    double rotation = 0;  ///< Degrees clockwise.
    Vec2 offset;

    friend bool operator==(const Transform&, const Transform&) = default;
};

/// The texel under the centre of each pixel, in fixed point. It is linear in whole numbers,
/// so a pixel's texel does not depend on where a band or a span begins.
struct Warp {
    std::int64_t u = 0;  ///< At the top-left pixel of the picture's bounds.
    std::int64_t v = 0;
    std::int64_t u_per_x = 0;
    std::int64_t v_per_x = 0;
    std::int64_t u_per_y = 0;
    std::int64_t v_per_y = 0;
    /// As many as leave the block's coordinates, and those around it, within 32 bits.
    int fraction_bits = 16;

    friend bool operator==(const Warp&, const Warp&) = default;
};

/// A block, positioned relative to some anchor. Tiles, actors and glyphs are all drawn as these.
struct Picture {
    const Block* block = nullptr;
    Rect bounds;  ///< Empty if there is nothing to draw.
    std::optional<Warp> warp;

    friend bool operator==(const Picture&, const Picture&) = default;
};

[[nodiscard]] Picture make_picture(const Block& block, Point offset) noexcept;

/// Has no warp if the transform only moves the block. Draws nothing if a value is not finite, or
/// the result would be thinner than can be sampled or beyond `max_coordinate`.
[[nodiscard]] Picture make_picture(const Block& block, const Transform& transform) noexcept;

}  // namespace rastile
