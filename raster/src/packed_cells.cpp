#include "raster/packed_cells.hpp"

#include <array>

namespace rastile {

bool pack(ConstImageView picture, std::uint32_t* words) noexcept {
    Pixel* const colors = words;
    std::fill_n(colors, packed_colors, 0);
    colors[0] = picture.at(0, 0);
    std::uint32_t used = 1;
    // A colour's likely index, by its hash. It avoids a search with an unpredictable branch.
    std::array<std::uint8_t, 256> guesses{};

    std::fill(words + packed_colors, words + packed_words(picture.size), 0);
    for (int y = 0; y < picture.size.height; ++y) {
        const Pixel* const row = picture.row(y);
        std::uint32_t* const columns =
            words + packed_colors + std::ptrdiff_t{y / rows_per_word} * picture.size.width;
        const int shift = y % rows_per_word * 4;
        for (int x = 0, width = picture.size.width; x < width; ++x) {
            const Pixel color = row[x];
            std::uint8_t& guess = guesses[color * 0x9E3779B1 >> 24];
            std::uint32_t index = guess;
            if (colors[index] != color) {
                index =
                    static_cast<std::uint32_t>(std::find(colors, colors + used, color) - colors);
                if (index == packed_colors) return false;
                if (index == used) colors[used++] = color;
                guess = static_cast<std::uint8_t>(index);
            }
            columns[x] |= index << shift;
        }
    }
    return true;
}

}  // namespace rastile
