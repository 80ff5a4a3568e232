#include "scene/placement/distant_layer.hpp"

#include <rastile/raster/painter.hpp>

#include <set>

namespace rastile {
namespace {

/// A tile's parts as one picture of a cell's size, so that they are scaled together.
Sprite merged_parts(SheetTile tile, Size cell) {
    Image picture(cell);
    for (const TilePart& part : tile.sheet->parts(tile.index)) {
        const int top = cell.height - flipped(part.sprite.size(), part.flip).height;
        Painter(picture).draw(part.sprite, part.offset + Point{0, top}, part.flip,
                              {.opacity = part.opacity});
    }
    return Sprite(std::move(picture));
}

}  // namespace

DistantLayer distant_layer(const Map& map, const MapLayer& layer) {
    const Size cell = layer.tiles->projection().cell;
    const TileGrid grid = layer.tiles->copy_tiles();
    std::map<std::uint32_t, TileParts> pictures;
    SheetOptions options{.fit = TileFit::stretch};
    const auto add_picture = [&](std::uint32_t id) {
        if (pictures.contains(id - 1)) return;
        pictures[id - 1] = {{merged_parts(find_tile(layer.tiles->sheets(), id), cell)}};
    };
    std::set<std::uint32_t> ids;
    for (const Tile tile : grid.tiles) {
        const std::uint32_t id = tile_id(tile);
        if (id == 0 || !ids.insert(id).second) continue;
        add_picture(id);
        const auto [sheet, index] = find_tile(layer.tiles->sheets(), id);
        for (const TileFrame& frame : sheet->animation(index)) {
            const std::uint32_t frame_id = id - index + frame.index;
            add_picture(frame_id);
            options.animations[id - 1].push_back({frame_id - 1, frame.duration_ms});
        }
    }
    const int side = std::max(1, snap(cell.width * layer.parallax_scale + 0.5));
    const auto sheet = std::make_shared<const Sheet>(std::move(pictures), std::move(options));
    Tilemap tiles({{sheet}}, grid.area, {.cell = {side, side}});
    tiles.set(grid.area, grid.tiles);

    // The editor shrinks toward the point from which parallax is measured. What rounding the
    // scale costs is shared between the two sides.
    const double scale = 1.0 * side / cell.width;
    const double slack = layer.parallax_scale - scale;
    const Vec2 shift{map.pixel_size.width * (1 - layer.parallax.x + slack),
                     map.pixel_size.height * (1 - layer.parallax.y + slack)};
    return {std::move(tiles), layer.offset * scale + shift * 0.5};
}

}  // namespace rastile
