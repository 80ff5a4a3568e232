#include "ldtk/auto_layers.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/spelling.hpp"
#include "ldtk/rule_runner.hpp"

namespace rastile {
namespace {

IntGrid& editable_int_grid(Map& map, std::string_view name) {
    std::vector<std::string_view> names;
    for (MapLayer& layer : map.layers) {
        if (!layer.int_grid) continue;
        names.emplace_back(layer.name);
        if (!layer.is_called(name)) continue;
        if (map.auto_layers && layer.int_grid->tiles) return *layer.int_grid;
        throw Error("bad-argument", "the level was loaded without its auto-layer rules",
                    "set LoadOptions::rerun_rules, or in a game Assets::load_options.rerun_rules",
                    {map.file.string()});
    }
    throw Error("unknown-layer", "there is no IntGrid layer named " + in_quotes(name),
                names.empty() ? "add one in LDtk" : suggest(name, names), {map.file.string()});
}

void check_int_grid_edit(const IntGrid& grid, Rect area, std::span<const std::uint32_t> values) {
    const Rect bounds = grid.cells.area.intersected(grid.tiles->bounds());
    if (area.width < 0 || area.height < 0 || !bounds.contains(area)) {
        throw Error(
            "outside-map",
            fmt::format("cannot set {} x {} values at ({}, {})", area.width, area.height, area.x,
                        area.y),
            fmt::format("stay within the IntGrid's {} x {} cells", bounds.width, bounds.height));
    }
    if (std::ssize(values) != area.area()) {
        throw Error("ragged-rows",
                    fmt::format("{} values do not fill {} x {} cells", values.size(), area.width,
                                area.height),
                    "give width x height values, row by row");
    }
    for (const std::uint32_t value : values) {
        if (value == 0 || (value <= max_tile_id && find_tile(grid.tiles->sheets(), value).sheet))
            continue;
        throw Error("unknown-tile", fmt::format("the IntGrid does not define the value {}", value),
                    "use 0 for an empty cell, or one of IntGrid::values");
    }
}

/// Copies the cells that the two share.
void overlay_grid(TileGrid& target, const TileGrid& source) {
    const Rect shared = target.area.intersected(source.area);
    for (int y = shared.y; y < shared.bottom(); ++y) {
        const auto row = static_cast<std::size_t>(y - target.area.y) * target.area.width;
        for (int x = shared.x; x < shared.right(); ++x)
            target.tiles[row + (x - target.area.x)] = source.at({x, y});
    }
}

/// The box around the cells that `wanted` would change.
Rect changed_values(const Tilemap& present, const TileGrid& wanted) {
    Rect changed;
    for (int y = wanted.area.y; y < wanted.area.bottom(); ++y) {
        for (int x = wanted.area.x; x < wanted.area.right(); ++x) {
            if (present.get({x, y}) != wanted.at({x, y})) changed = changed.united({x, y, 1, 1});
        }
    }
    return changed;
}

/// What some of a layer's cells will hold.
struct RenewedCells {
    Tilemap* tiles = nullptr;
    Rect area;
    std::vector<ldtk::FilledCell> filled;

    /// Gives how many changed. The others are not touched, so that they are not repainted.
    [[nodiscard]] std::int64_t write() const {
        std::int64_t changed = 0;
        auto next = filled.begin();
        for (int y = area.y; y < area.bottom(); ++y) {
            for (int x = area.x; x < area.right(); ++x) {
                const Point cell{x, y};
                const bool is_filled = next != filled.end() && next->position == cell;
                const Tile tile = is_filled ? (next++)->tile : no_tile;
                if (tiles->get(cell) == tile) continue;
                tiles->set(cell, tile);
                ++changed;
            }
        }
        return changed;
    }
};

}  // namespace

Map Map::clone() const {
    std::map<const Tilemap*, std::shared_ptr<Tilemap>> copies;
    const auto detach = [&](std::shared_ptr<Tilemap>& tiles) {
        if (!tiles) return;
        std::shared_ptr<Tilemap>& copy = copies[tiles.get()];
        if (!copy) copy = std::make_shared<Tilemap>(*tiles);
        tiles = copy;
    };
    Map map = *this;
    for (MapLayer& layer : map.layers) {
        detach(layer.tiles);
        if (layer.int_grid) detach(layer.int_grid->tiles);
    }
    if (!auto_layers) return map;
    map.auto_layers = std::make_shared<AutoLayers>(*auto_layers);
    std::ranges::for_each(map.auto_layers->tilemaps, detach);
    for (AutoLayers::Layer& layer : map.auto_layers->layers) {
        detach(layer.tiles);
        detach(layer.source);
    }
    return map;
}

IntGridEdit Map::set_int_grid(std::string_view layer_name, Point cell, std::uint32_t value) {
    return set_int_grid(layer_name, Rect::at(cell, {1, 1}), {&value, 1});
}

IntGridEdit Map::set_int_grid(std::string_view layer_name, Rect area,
                              std::span<const std::uint32_t> values) {
    IntGrid& grid = editable_int_grid(*this, layer_name);
    check_int_grid_edit(grid, area, values);
    const TileGrid wanted{area, {values.begin(), values.end()}};
    const Rect changed = changed_values(*grid.tiles, wanted);

    // All that can throw comes before the first change.
    IntGridEdit edit;
    ldtk::RuleBudget budget(auto_layers->limits);
    std::vector<RenewedCells> renewed;
    for (const auto& [rules, tiles, source] : auto_layers->layers) {
        if (source != grid.tiles || changed.empty()) continue;
        const Rect cells =
            rules.covered(rules.anchors_reading(changed)).intersected(tiles->bounds());
        TileGrid nearby = source->copy_tiles(rules.values_read_by(rules.anchors_covering(cells)));
        overlay_grid(nearby, wanted);
        ldtk::RuleOutput output = run_rules(rules, nearby, cells, auto_layers->stacks, budget);
        edit.cells_visited += output.anchors_visited;
        renewed.push_back({tiles.get(), cells, std::move(output.cells)});
    }

    if (std::optional<Tileset> added = auto_layers->stacks.take_new()) {
        for (const auto& tiles : auto_layers->tilemaps)
            tiles->add_sheet({added->sheet, added->first_id});
        tilesets.push_back(std::move(*added));
        edit.added_tileset = true;
    }
    overlay_grid(grid.cells, wanted);
    if (!changed.empty()) grid.tiles->set(area, wanted.tiles);
    for (const RenewedCells& cells : renewed) edit.cells_changed += cells.write();
    return edit;
}

}  // namespace rastile
