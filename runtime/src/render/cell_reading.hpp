#pragma once
#include <rastile/tilemap/tilemap.hpp>

#include <cstdlib>
#include <optional>

#include "raster/kernels.hpp"
#include "tilemap/cell_lines.hpp"
#include "tilemap/cell_store.hpp"

namespace rastile {

// This file is the one place where drawing reads a map's cells, and so the one that counts them.

/// Reads some slots of a line.
inline void visit_cells(const Tilemap& tilemap, const CellLine& line, Interval slots, TileKey* keys,
                        std::int64_t& visits) {
    if (slots.empty()) return;
    store_of(tilemap).read(line.cell(slots.begin), line.cell_step,
                           {keys, static_cast<std::size_t>(slots.size())});
    visits += slots.size();
}

/// Opens a chunk to a walk of some pixels, and counts the cells that it passes through.
inline const TileKey* visit_chunk(const Tilemap& tilemap, Point first_cell, const ChunkWalk& walk,
                                  int pixels, std::int64_t& visits) {
    static_assert(ChunkWalk::side == CellStore::chunk_side);
    const auto crossings = [pixels](int start, int step, int side) {
        return std::abs(((start + step * (pixels - 1)) >> 16) / side - (start >> 16) / side);
    };
    const Size cell = tilemap.projection().cell;
    visits += std::min(pixels, 1 + crossings(walk.u, walk.u_step, cell.width) +
                                   crossings(walk.v, walk.v_step, cell.height));
    return store_of(tilemap).chunk_keys(first_cell);
}

/// The lines of a map that may have a cell's corner within `corners`.
inline Interval visible_lines(const Tilemap& tilemap, Rect corners) {
    return lines_at(tilemap.projection(), corners)
        .intersected(lines_in(tilemap.projection(), tilemap.bounds()));
}

inline Interval visible_slots(const Tilemap& tilemap, const CellLine& line, Rect corners) {
    return line.slots_at(corners).intersected(line.slots_in(tilemap.bounds()));
}

/// Those of `corners` that are at the y of `top`, if there is one.
inline Rect only_row(Rect corners, std::optional<int> top) {
    return top ? corners.intersected({corners.x, *top, corners.width, 1}) : corners;
}

/// Calls `visit` with each number of the interval, upward or downward.
template <class Visit>
void for_each_in(Interval interval, bool backward, const Visit& visit) {
    const int step = backward ? -1 : 1;
    int number = backward ? interval.end - 1 : interval.begin;
    for (int left = interval.size(); left > 0; --left, number += step) visit(number);
}

}  // namespace rastile
