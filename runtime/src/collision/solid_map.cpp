#include "collision/solid_map.hpp"

#include <algorithm>

namespace rastile::collision {

void SolidMap::reset(std::size_t solids) {
    constexpr std::size_t bits_per_solid = 512;
    constexpr std::uint32_t longest_side = 4096;
    side_ = 64;
    while (side_ < longest_side && std::size_t{side_} * side_ < solids * bits_per_solid) side_ *= 2;
    words_.assign(side_ * side_ / 64, 0);
}

/// It marks every square that holds the corner of a square-sized area which overlaps `pixels`.
void SolidMap::add(Rect pixels) {
    const auto squares = [&](int low, int high) {
        const int first = (low - square + 1) >> square_shift;
        const int end = ((high - 1) >> square_shift) + 1;
        return std::pair{first, std::min(end, first + static_cast<int>(side_))};
    };
    const auto [left, right] = squares(pixels.x, pixels.right());
    const auto [top, bottom] = squares(pixels.y, pixels.bottom());
    for (int row = top; row < bottom; ++row) {
        for (int column = left; column < right;) {
            const std::uint32_t bit = bit_at(column, row);
            const int run = std::min(right - column, static_cast<int>(64 - bit % 64));
            words_[bit / 64] |= ~std::uint64_t{0} >> (64 - run) << bit % 64;
            column += run;
        }
    }
}

bool SolidMap::may_overlap_large(Rect area) const noexcept {
    constexpr int longest_side = 8 * square;
    if (std::max(area.width, area.height) > longest_side) return true;
    for (int y = area.y; y < area.bottom(); y += square) {
        for (int x = area.x; x < area.right(); x += square) {
            if (is_marked({x, y})) return true;
        }
    }
    return false;
}

}  // namespace rastile::collision
