#include "raster/packed_cells.hpp"

#include <array>

namespace rastile {

bool pack(ConstImageView picture, std::uint32_t* words) noexcept {
    Pixel* const colors = words;
    std::fill_n(colors, packed_colors, 0);
    colors[0] = picture.at(0, 0);
    std::uint32_t used = 1;
    // By a colour's hash, its likely index. It spares a search whose end cannot be predicted.
    std::array<std::uint8_t, 256> guesses{};

    std::uint32_t* word = words + packed_colors;
    for (int y = 0; y < picture.size.height; ++y) {
        const Pixel* const row = picture.row(y);
        for (int first = 0; first < picture.size.width; first += pixels_per_word) {
            std::uint32_t indices = 0;
            for (int x = std::min(first + pixels_per_word, picture.size.width) - 1; x >= first;
                 --x) {
                std::uint8_t& index = guesses[row[x] * 0x9E3779B1 >> 24];
                if (colors[index] != row[x]) {
                    index = static_cast<std::uint8_t>(std::find(colors, colors + used, row[x]) -
                                                      colors);
                    if (index == packed_colors) return false;
                    if (index == used) colors[used++] = row[x];
                }
                indices = indices << 4 | index;
            }
            *word++ = indices;
        }
    }
    return true;
}

}  // namespace rastile
