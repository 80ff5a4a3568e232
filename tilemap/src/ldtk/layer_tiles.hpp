#pragma once
#include "ldtk/stacks.hpp"

namespace rastile::ldtk {

/// How a layer's tiles lie.
struct LayerGrid {
    int cell = 0;  ///< The side of a cell, in pixels.
    Vec2 pivot;    ///< Where a tile of another size lies in its cell, from 0 to 1.
    Rect clip;     ///< The level, in the layer's pixels.
};

struct FilledCell {
    Point position;
    Tile tile = no_tile;
};

/// Turns a layer's list of tiles into cells.
///
/// LDtk draws tiles in file order, on the grid or off it, and clips them to the level. So each is
/// cut along the grid, and a cell stacks its pieces in that order: cells then never overlap, and
/// the picture is the same in whatever order they are drawn.
[[nodiscard]] std::vector<FilledCell> read_layer_tiles(Json tiles, const Atlas& atlas,
                                                       const LayerGrid& grid, Stacks& stacks,
                                                       Reading& reading);

}  // namespace rastile::ldtk
