#pragma once
#include <rastile/raster/image.hpp>

#include <cstdint>

namespace rastile {

/// A picture of up to 8 colours can be *packed*: its 8 colours, and then 4 bits for each pixel. A
/// word holds 8 rows of one column, the top one lowest, so a vector of words can begin at any
/// column. It holds the same pixels in a sixth of the memory, which keeps a whole tileset in the
/// cache while the frame streams through it.
inline constexpr int packed_colors = 8;
inline constexpr int rows_per_word = 8;
inline constexpr int narrowest_packed = 8;
inline constexpr int widest_packed = 32;
/// This many words must follow the last packed picture, since the widest vector can read past it.
inline constexpr int packed_padding = 16;

[[nodiscard]] constexpr int packed_words(Size size) {
    return packed_colors + size.width * ceil_div(size.height, rows_per_word);
}

/// Fills `packed_words(picture.size)` words, or returns false if there are too many colours. Unused
/// colours are 0.
[[nodiscard]] bool pack(ConstImageView picture, std::uint32_t* words) noexcept;

}  // namespace rastile
