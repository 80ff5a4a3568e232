#pragma once
#include <rastile/raster/sprite.hpp>

#include <cstddef>
#include <cstdint>
#include <vector>

namespace rastile {

/// Which alpha values an image has, which decides the kernel that draws it.
enum class Coverage : std::uint8_t {
    empty,
    opaque,
    cutout,  ///< Each pixel is opaque or fully transparent.
    translucent,
};

/// A block of at most `largest_copied_area` has no gap between rows, and is followed by this many
/// pixels, so that a vector can be loaded from any place in it.
inline constexpr int block_padding = 16;
/// Larger unflipped sprites are drawn from their image: a copy would only double their memory.
inline constexpr std::int64_t largest_copied_area = std::int64_t{128} * 128;

/// A bit for each *ink* pixel of a block: one that is not fully transparent. A word holds 32 rows
/// of one column, the top one lowest. Each strip of 32 columns has its words together, between 32
/// blank rows above and at least 32 below.
struct InkMask {
    static constexpr int widest = 64;
    static constexpr int tallest = 128;

    /// `y` is -32 or more.
    [[nodiscard]] static constexpr int word_at(int height, int x, int y) {
        return x / 32 * ((height + 95) & -32) + ((y + 32) & -32) + x % 32;
    }
};

/// Which rows of some columns of a block need blending.
struct InkStrip {
    static constexpr int width = 8;
    static constexpr int tallest = 255;

    std::uint8_t top = 0;         ///< The rows before this are transparent,
    std::uint8_t bottom = 0;      ///< and so are those from this one on.
    std::uint8_t opaque_top = 0;  ///< The longest run of rows that are opaque all across.
    std::uint8_t opaque_bottom = 0;
};

/// A sprite prepared for the kernels: flipped, classified and, if small, copied to its own memory.
struct detail::Block {
    const Pixel* pixels = nullptr;
    int stride = 0;
    int width = 0;
    int height = 0;
    int ink_top = 0;     ///< The rows before this are transparent,
    int ink_bottom = 0;  ///< and so are those from this one on.
    int ink_left = 0;    ///< The same for columns.
    int ink_right = 0;
    Coverage coverage = Coverage::empty;
    const std::uint32_t* ink_mask = nullptr;  ///< See `InkMask`. Only for `Kernels::crowd`.
    const InkStrip* strips = nullptr;         ///< If set, from left to right.
};
using detail::Block;

/// Describes the pixels as a block, without copying them.
[[nodiscard]] Block classify(ConstImageView view);

/// A block's `strips`; none, if they would not make it faster to draw.
[[nodiscard]] std::vector<InkStrip> ink_strips_of(const Block& block);

/// `target` must be at least as large as the flipped source.
void copy_flipped(ConstImageView source, Flip flip, ImageView target) noexcept;

/// The 32-bit words of a block's `InkMask`; 0 if it is too large to have one.
[[nodiscard]] std::size_t ink_mask_words(const Block& block) noexcept;
/// Gives a block an `ink_mask`, which lives in `memory`.
void add_ink_mask(Block& block, std::uint32_t* memory) noexcept;

}  // namespace rastile
