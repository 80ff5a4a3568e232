#pragma once
#include "diff/changes.hpp"

namespace rastile::golden {

/// One of the two maps, and how its tiles are to be known.
struct Side {
    const Map& map;
    /// For each tileset, a number that its counterpart in the other map has too.
    std::vector<int> tileset_numbers;
};

/// A tile, apart from the gid that it happens to have.
struct TileName {
    std::string key;    ///< Equal on both sides for the same tile.
    std::string words;  ///< Such as `"town" 17 flipped H`.
};

/// `sheet_tile` is what `tile` resolves to.
[[nodiscard]] TileName name_tile(const Side& side, SheetTile sheet_tile, Tile tile);

/// Adds the tiles and the IntGrid values that differ, row by row.
void diff_cells(const Side& old_side, const MapLayer& before, const Side& new_side,
                const MapLayer& after, const ChangeLog& log);

}  // namespace rastile::golden
