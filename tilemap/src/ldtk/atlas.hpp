#pragma once
#include <rastile/tilemap/map.hpp>

namespace rastile::ldtk {

/// A tileset's image, and how it is cut. It needs nothing of the project's file.
struct Atlas {
    int uid = 0;
    SheetGrid grid;
    int columns = 0;  ///< A part of a tile counts, unlike in Tiled.
    int rows = 0;
    Tileset tileset;  ///< Its `sheet` is null for as long as `image` is.
    std::shared_ptr<const Image> image;

    /// The tile that starts at that pixel of the image, or else `no_tile`.
    [[nodiscard]] Tile tile_at(Point corner) const noexcept {
        const int step = grid.tile.width + grid.spacing;
        corner = corner - Point{grid.margin, grid.margin};
        const Point place{floor_div(corner.x, step), floor_div(corner.y, step)};
        if (place * step != corner || !Rect{0, 0, columns, rows}.contains(place)) return no_tile;
        const std::uint32_t index = place.y * columns + place.x;
        return tileset.sheet->contains(index) ? tileset.first_id + index : no_tile;
    }

    /// The column and row of a tile. There must be a column.
    [[nodiscard]] Point place_of(std::uint32_t index) const noexcept {
        return {static_cast<int>(index % columns), static_cast<int>(index / columns)};
    }

    /// The pixel at which a tile starts. `index` must be below `columns` × `rows`.
    [[nodiscard]] Point corner_of(std::uint32_t index) const noexcept {
        return Point{grid.margin, grid.margin} + place_of(index) * (grid.tile.width + grid.spacing);
    }
};

}  // namespace rastile::ldtk
