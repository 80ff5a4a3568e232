#pragma once
#include <rastile/core/geometry.hpp>

#include <cstdint>
#include <vector>

namespace rastile::collision {

/// A coarse map of where solid actors are, which tells most bodies in one lookup that none is near.
///
/// It has a bit for each square of the world, and wraps around on both axes, so its size follows
/// the solids and not the world.
class SolidMap {
public:
    /// Empties the map, and makes room for this many solids.
    void reset(std::size_t solids);
    void add(Rect pixels);

    /// False if no solid overlaps `area`. True if one does, and sometimes if one is only near.
    [[nodiscard]] bool may_overlap(Rect area) const noexcept {
        if (std::max(area.width, area.height) > square) [[unlikely]] {
            return may_overlap_large(area);
        }
        return is_marked(area.origin());
    }

private:
    static constexpr int square_shift = 5;
    static constexpr int square = 1 << square_shift;

    [[nodiscard]] std::uint32_t bit_at(int column, int row) const noexcept {
        return (static_cast<std::uint32_t>(row) & (side_ - 1)) * side_ +
               (static_cast<std::uint32_t>(column) & (side_ - 1));
    }
    /// Whether a solid may overlap the square-sized area that has this top-left corner.
    [[nodiscard]] bool is_marked(Point corner) const noexcept {
        const std::uint32_t bit = bit_at(corner.x >> square_shift, corner.y >> square_shift);
        return (words_[bit / 64] >> bit % 64 & 1) != 0;
    }
    [[nodiscard]] bool may_overlap_large(Rect area) const noexcept;

    std::vector<std::uint64_t> words_;
    std::uint32_t side_ = 0;  ///< In squares; a power of two.
};

}  // namespace rastile::collision
