#pragma once
#include "ldtk/stacks.hpp"
#include "ldtk/values.hpp"

namespace rastile::ldtk {

/// How a layer's tiles lie.
struct LayerGrid {
    int cell = 0;  ///< The side of a cell, in pixels.
    Vec2 pivot;    ///< Where a tile of another size lies in its cell, from 0 to 1.
    Rect clip;     ///< The level, in the layer's pixels.
};

/// One tile of a layer, as LDtk lists them.
struct LayerTile {
    Point position;  ///< In the layer's pixels.
    Point source;    ///< In the tileset's image.
    int flips = 0;   ///< 1 mirrors x, and 2 mirrors y.
    std::uint8_t opacity = 255;
};

struct FilledCell {
    Point position;
    Tile tile = no_tile;
};

/// Turns a layer's list of tiles into cells.
///
/// LDtk draws tiles in the list's order, on the grid or off it, and clips them to the level. So
/// each is cut along the grid, and a cell stacks its pieces in that order: cells then never
/// overlap, and the picture is the same in whatever order they are drawn.
class TileCutter {
public:
    TileCutter(const Atlas& atlas, const LayerGrid& grid, std::size_t tile_count);

    /// False if the tile is wholly outside the tileset's image.
    bool add(const LayerTile& tile, const ChargeBytes& charge);
    /// Row by row.
    [[nodiscard]] std::vector<FilledCell> cells(Stacks& stacks, const ChargeBytes& charge);

private:
    struct CellPiece {
        Point cell;
        Piece piece;
    };

    const Atlas& atlas_;
    LayerGrid grid_;
    std::vector<CellPiece> pieces_;
};

/// The cells that `pixels` touches.
[[nodiscard]] Rect cells_under(Rect pixels, int cell) noexcept;

/// The cells of the tiles that LDtk saved, row by row.
[[nodiscard]] std::vector<FilledCell> read_layer_tiles(Json tiles, const Atlas& atlas,
                                                       const LayerGrid& grid, Stacks& stacks,
                                                       Reading& reading);

}  // namespace rastile::ldtk
