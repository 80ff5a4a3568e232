#include <fmt/core.h>

#include <set>
#include <unordered_map>
#include <utility>

#include "stand_ins.hpp"
#include "tiled/reader.hpp"
#include "tilemap/cell_lines.hpp"
#include "tilemap/cell_store.hpp"

namespace rastile::tiled {
namespace {

/// Cells are stored in squares, so thin or scattered ones take more memory than their number says.
std::int64_t padding_bytes(Rect area, std::set<std::pair<int, int>>& squares) {
    constexpr int side = CellStore::chunk_side;
    const Rect touched =
        Rect::from_edges(floor_div(area.x, side), floor_div(area.y, side),
                         ceil_div(area.right(), side), ceil_div(area.bottom(), side));
    if (touched.area() == 1 && !squares.emplace(touched.x, touched.y).second) return 0;
    return (touched.area() * side * side - area.area()) * std::int64_t{sizeof(Tile)};
}

Rect read_area(const Node& node, Point origin, Size fallback) {
    return {origin.x + node.integer("x"), origin.y + node.integer("y"),
            node.integer("width", fallback.width, 0, INT_MAX),
            node.integer("height", fallback.height, 0, INT_MAX)};
}

bool holds_cells(const Node& data) {
    if (const std::optional<Json>& json = data.json()) {
        return data.has("data") &&
               !((*json)["data"].is(JsonKind::array) && (*json)["data"].items().empty());
    }
    return data.child("tile") || data.content().find_first_not_of(" \t\r\n") != std::string::npos;
}

/// Reports each unknown id once, at its first cell, and puts `stand_in` in the cells that hold it.
void replace_unknown_tiles(const PendingLayer& layer, const CellData& part, std::span<Tile> tiles,
                           Tile stand_in, std::unordered_map<std::uint32_t, bool>& verdicts,
                           Reading& reading) {
    // Finding a cell in the text costs the text before it.
    constexpr int most_located = 20;
    int located = 0;
    for (std::size_t i = 0; i < tiles.size(); ++i) {
        if (tile_id(tiles[i]) == 0) continue;
        const auto [verdict, is_new] = verdicts.try_emplace(tile_id(tiles[i]));
        if (is_new) {
            const auto where = [&] {
                Location place =
                    ++located <= most_located ? part.where(i) : part.payload.where("data");
                const auto along = static_cast<std::int64_t>(i);
                place.context = fmt::format("{}, cell ({}, {})", layer.context,
                                            part.area.x + along % part.area.width,
                                            part.area.y + along / part.area.width);
                return place;
            };
            verdict->second = check_gid(*layer.tilesets, tiles[i], where, reading);
        }
        if (!verdict->second) tiles[i] = stand_in;
    }
}

/// A copy that can also hold `marker_tile`.
std::shared_ptr<Tilemap> with_marker(const Tilemap& tiles, Map& map) {
    std::vector<SheetSlot> sheets(tiles.sheets().begin(), tiles.sheets().end());
    sheets.push_back({marker_tileset(map).sheet, marker_tile});
    auto copy = std::make_shared<Tilemap>(std::move(sheets), tiles.bounds(), tiles.projection());
    for (const Rect chunk : store_of(tiles).chunk_areas()) {
        const Rect area = chunk.intersected(tiles.bounds());
        copy->set(area, tiles.copy_tiles(area).tiles);
    }
    return copy;
}

}  // namespace

void check_coordinate_range(Rect cells, const Projection& projection, const Node& node) {
    const Rect addressable = addressable_cells(projection);
    if (addressable.contains(cells)) return;
    node.fail(nullptr, "limit-exceeded",
              fmt::format("{} x {} cells at ({}, {}) lie too far out for pixel coordinates",
                          cells.width, cells.height, cells.x, cells.y),
              fmt::format("keep within {} cells of the origin", addressable.right()));
}

PendingLayer prepare_tile_layer(const Node& node, const Map& map,
                                const std::vector<SheetSlot>& sheets, Reading& reading) {
    PendingLayer layer;
    const Rect area = read_area(node, {}, map.size);
    const std::optional<Node> data = node.json() ? node : node.child("data");
    if (data) {
        for (const Node& chunk : data->children("chunk", "chunks")) {
            chunk.require("width").require("height");
            layer.parts.push_back({*data, chunk, read_area(chunk, area.origin(), {})});
        }
    }
    const bool is_bounded = !map.infinite && layer.parts.empty();
    const Rect bounds = data ? area.moved({node.integer("startx"), node.integer("starty")}) : area;
    if (data && layer.parts.empty() && holds_cells(*data)) {
        layer.parts.push_back({*data, *data, bounds});
    } else if (is_bounded && !area.empty()) {
        check_coordinate_range(bounds, map.projection, node);
        node.fault(nullptr, data ? "wrong-cell-count" : "missing-key", "the layer has no data",
                   "save the map again from Tiled");
    }
    std::set<std::pair<int, int>> squares;
    for (const CellData& part : layer.parts) {
        reading.charge_cells(part.area.area(), part.payload.at());
        reading.check_bytes(part.area.area() * std::int64_t{sizeof(Tile)}, part.payload.at());
        check_coordinate_range(part.area, map.projection, part.payload);
        reading.charge_bytes(padding_bytes(part.area, squares), part.payload.at());
    }
    layer.tiles = is_bounded ? std::make_shared<Tilemap>(sheets, bounds, map.projection)
                             : std::make_shared<Tilemap>(Tilemap::infinite(sheets, map.projection));
    return layer;
}

void Reader::decode_layers(World& world) {
    CellDecoder decoder;
    for (PendingLayer& layer : pending_) {
        Map& map = world.maps[layer.map];
        const Tile stand_in = reading_.validating() ? no_tile : marker_tile;
        std::unordered_map<std::uint32_t, bool> verdicts;
        bool has_marker = false;
        const auto allow_marker = [&] {
            if (stand_in == no_tile || std::exchange(has_marker, true)) return;
            layer.tiles = map.layers[layer.layer].tiles = with_marker(*layer.tiles, map);
        };
        const auto store = [&](const CellData& part) {
            const std::span<Tile> tiles = decoder.decode(part);
            // The tilemap checks every id anyway, so only a refusal calls for a closer look.
            Diagnostics refusal;
            if (verdicts.empty() && attempt(refusal, [&] { layer.tiles->set(part.area, tiles); }))
                return;
            replace_unknown_tiles(layer, part, tiles, stand_in, verdicts, reading_);
            allow_marker();
            layer.tiles->set(part.area, tiles);
        };
        reading_.attempt_part(reading_.showing().layer(map.layers[layer.layer]), [&] {
            for (const CellData& part : layer.parts) {
                if (reading_.within(layer.context, [&] { store(part); }) || part.area.empty())
                    continue;
                // A marker in every cell would hide the layers behind.
                allow_marker();
                layer.tiles->set(part.area.origin(), stand_in);
            }
        });
        layer = {};
    }
    pending_.clear();
}

}  // namespace rastile::tiled
