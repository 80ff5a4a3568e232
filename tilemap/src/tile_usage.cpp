#include "tilemap/tile_usage.hpp"

#include "tilemap/cell_store.hpp"

namespace rastile {

std::vector<std::set<std::uint32_t>> used_tiles(const Map& map,
                                                const std::function<bool(const MapLayer&)>& shows) {
    std::set<std::uint32_t> ids;
    for (const MapLayer& layer : map.layers) {
        if (shows && !shows(layer)) continue;
        for (const MapObject& object : layer.objects) {
            if (object.visible || !shows) ids.insert(tile_id(object.tile));
        }
        if (!layer.tiles) continue;
        for (const auto& [tile, uses] : store_of(*layer.tiles).distinct()) {
            if (uses > 0) ids.insert(tile_id(tile));
        }
    }
    for (const Tileset& tileset : map.tilesets) {
        for (const std::vector<Tile>& stack : tileset.stacks) {
            for (const Tile tile : stack) ids.insert(tile_id(tile));
        }
    }
    std::vector<std::set<std::uint32_t>> used(map.tilesets.size());
    for (const std::uint32_t id : ids) {
        const Tileset* tileset = map.find_tileset(id);
        if (tileset == nullptr) continue;
        std::set<std::uint32_t>& indices = used[tileset - map.tilesets.data()];
        indices.insert(id - tileset->first_id);
        for (const TileFrame& frame : tileset->sheet->animation(id - tileset->first_id)) {
            indices.insert(frame.index);
        }
    }
    return used;
}

std::int64_t filled_cells(const Tilemap& tiles) {
    std::int64_t count = 0;
    for (const auto& [tile, uses] : store_of(tiles).distinct())
        count += tile_id(tile) != 0 ? uses : 0;
    return count;
}

Rect occupied_pixels(const Map& map) {
    if (!map.infinite) return map.pixel_bounds();
    Rect cells;
    for (const MapLayer& layer : map.layers) {
        if (layer.tiles) cells = cells.united(layer.tiles->used_bounds());
    }
    return cells.empty() ? Rect{} : map.pixel_bounds(cells);
}

}  // namespace rastile
