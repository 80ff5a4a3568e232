#include "stand_ins.hpp"

#include <utility>

#include "tilemap/sheet_art.hpp"

namespace rastile {

std::shared_ptr<const Sheet> stand_in_sheet(Size tile, std::uint32_t count, SheetOptions options) {
    return std::make_shared<Sheet>(std::make_unique<SheetArt>(tile, count), std::move(options));
}

const Tileset& marker_tileset(Map& map) {
    if (map.tilesets.empty() || map.tilesets.back().first_id != marker_tile) {
        map.tilesets.push_back(
            {stand_in_sheet(map.projection.cell, 1, {"unknown tiles"}), marker_tile});
    }
    return map.tilesets.back();
}

Map stand_in_map(const std::filesystem::path& file, std::string name, Size size) {
    constexpr int usual_side = 64;
    constexpr int most_cells_across = 64;
    // The cells must add up to the map's size, which frames the picture.
    const auto cells_along = [&](int length) {
        int count = std::clamp(length / usual_side, 1, most_cells_across);
        while (length % count != 0) --count;
        return count;
    };
    if (size.empty()) size = {usual_side, usual_side};
    size = {std::min(size.width, 1 << 16), std::min(size.height, 1 << 16)};
    Map map{.file = file, .name = std::move(name)};
    map.size = {cells_along(size.width), cells_along(size.height)};
    map.projection.cell = {size.width / map.size.width, size.height / map.size.height};
    const auto tiles =
        std::make_shared<Tilemap>(std::vector{SheetSlot{marker_tileset(map).sheet, marker_tile}},
                                  Rect::at({}, map.size), map.projection);
    tiles->fill(tiles->bounds(), marker_tile);
    map.layers.push_back({.name = "missing", .tiles = tiles});
    return map;
}

}  // namespace rastile
