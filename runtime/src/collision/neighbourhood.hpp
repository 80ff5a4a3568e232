#pragma once
#include <cstdint>

#include "collision/fixed.hpp"
#include "collision/touches.hpp"

namespace rastile::collision {

struct Body;
struct State;

/// The 8 × 8 cells around a body, one bit each, row by row. With them most moves are a few
/// operations on two words, and read no cell at all.
struct Neighbourhood {
    static constexpr int side = 8;

    std::uint64_t walls = 0;      ///< Cells of one layer that are plainly solid all over.
    std::uint64_t intricate = 0;  ///< Where anything else collides.
    Point origin;                 ///< In world pixels.
    /// 2^31 / the cell's side, rounded up.
    std::array<std::uint32_t, 2> inverse{};
    std::array<std::uint16_t, 2> cell{};  ///< Its size in pixels; 0 if nothing has been read.
    std::uint32_t layer_serial = 0;       ///< Of the walls.

    [[nodiscard]] constexpr Rect pixels() const {
        return {origin.x, origin.y, cell[0] * side, cell[1] * side};
    }
    /// The column or row of a pixel, which is counted from the origin and lies within.
    [[nodiscard]] constexpr int index_at(int axis, int pixel) const {
        return static_cast<int>(static_cast<std::uint64_t>(pixel) * inverse[axis] >> 31);
    }
    /// The bits of the columns or rows that hold the pixels `first` to `last`.
    [[nodiscard]] constexpr std::uint64_t band(int axis, int first, int last) const {
        const int from = index_at(axis, first);
        const int to = index_at(axis, last);
        if (axis == 0) return ((2U << to) - (1U << from)) * 0x0101'0101'0101'0101U;
        return (std::uint64_t{0x100} << to * side) - (std::uint64_t{1} << from * side);
    }
    /// The bits of the cells under `area`, which must lie within.
    [[nodiscard]] constexpr std::uint64_t bits(Rect area) const {
        area = area.moved(-origin);
        return band(0, area.x, area.right() - 1) & band(1, area.y, area.bottom() - 1);
    }
    /// The pixels of the cells under `area`, which must lie within.
    [[nodiscard]] constexpr Rect cells_around(Rect area) const {
        area = area.moved(-origin);
        return Rect::from_edges(index_at(0, area.x) * cell[0], index_at(1, area.y) * cell[1],
                                (index_at(0, area.right() - 1) + 1) * cell[0],
                                (index_at(1, area.bottom() - 1) + 1) * cell[1])
            .moved(origin);
    }
    [[nodiscard]] constexpr bool covers(Rect area) const { return lies_within(area, pixels()); }
};

/// Reads the cells around `area` for a body. Returns false if `area` is too large for them.
bool survey(const State& state, BodyIndex index, Rect area, Neighbourhood& cells);

/// Moves a plain body by its velocity among nothing but its neighbourhood's walls, just as a
/// `Slider` would, and notes its touches in order, with `no_tile` for their tiles. Returns false,
/// with nothing done, if it starts inside one.
bool slide_among_walls(const State& state, BodyIndex index, Body& body,
                       Touches<TileTouch>& touches);

}  // namespace rastile::collision
