#pragma once
#include <rastile/raster/sprite.hpp>

#include <cstddef>
#include <cstdint>

namespace rastile {

/// Which alphas a picture holds, and so which kernel draws it.
enum class Coverage : std::uint8_t {
    empty,
    opaque,
    cutout,  ///< Each pixel is opaque or clear.
    translucent,
};

/// A block of at most `largest_copied_area` has no gap between rows, and is followed by this many
/// pixels, so that a vector can be loaded from any place in it.
inline constexpr int block_padding = 16;
/// Larger unflipped sprites are drawn from their image: a copy would only double their memory.
inline constexpr std::int64_t largest_copied_area = std::int64_t{128} * 128;

/// A sprite as the kernels want it: flipped, classed, and if small, in a block of its own.
struct Block {
    const Pixel* pixels = nullptr;
    int stride = 0;
    int width = 0;
    int height = 0;
    int ink_top = 0;     ///< The rows before this are clear,
    int ink_bottom = 0;  ///< and so are those from this one on.
    Coverage coverage = Coverage::empty;
};

/// A block of pixels that stay where they are.
[[nodiscard]] Block classify(ConstImageView view);

/// Made on first use. It lives as long as any copy of the sprite.
[[nodiscard]] const Block& prepared(const Sprite& sprite, Flip flip);

}  // namespace rastile
