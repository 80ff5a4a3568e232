#pragma once
#include <rastile/raster/image.hpp>

#include <cstdint>

namespace rastile {

/// A picture of up to 8 colours can be *packed*: its 8 colours, and then 4 bits for each pixel,
/// with each row padded to whole words. It holds the same pixels in a sixth of the memory, which
/// keeps a whole tileset in the cache while the frame streams through it.
inline constexpr int packed_colors = 8;
inline constexpr int pixels_per_word = 8;
inline constexpr int widest_packed = 32;

[[nodiscard]] constexpr int packed_words(Size size) {
    return packed_colors + ceil_div(size.width, pixels_per_word) * size.height;
}

/// Fills `packed_words(picture.size)` words, or gives false if it has too many colours. The colours
/// that it does not need are 0.
[[nodiscard]] bool pack(ConstImageView picture, std::uint32_t* words) noexcept;

/// Cells side by side, packed.
struct PackedCells {
    const std::uint32_t* pictures = nullptr;  ///< One after another.
    std::size_t words_each = 0;
    const std::uint32_t* keys = nullptr;  ///< The picture of each cell.
};

}  // namespace rastile
