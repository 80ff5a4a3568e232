#include "tilemap/inventory.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/spelling.hpp"
#include "stand_ins.hpp"
#include "tiled/reader.hpp"
#include "tilemap/cell_store.hpp"
#include "tilemap/tile_usage.hpp"

namespace rastile {
namespace {

LayerRecord record_of(const MapLayer& layer) {
    LayerRecord record{layer.path(), layer.kind, layer.visible, std::ssize(layer.objects)};
    if (layer.tiles) record.count = filled_cells(*layer.tiles);
    if (!layer.image.empty()) record.count = 1;
    return record;
}

void check_listable(const Sheet& sheet, const std::filesystem::path& file, const Limits& limits) {
    constexpr std::int64_t bytes_a_tile = 64;
    if (sheet.index_end() <= limits.expanded_bytes / bytes_a_tile) return;
    throw Error(
        "limit-exceeded",
        fmt::format("the tileset {} has too many tile ids to list", in_quotes(sheet.name())),
        "raise the limit with --max-bytes", {file.string()});
}

/// A grid's first tile, or every tile of a collection.
std::vector<std::uint32_t> telling_tiles(const SheetArt& art) {
    return art.is_grid() ? std::vector<std::uint32_t>(art.contains(0) ? 1 : 0) : art.indices();
}

/// The same for sheets that are cut alike from the same files. Empty if a tile has no file.
std::string cut_of(const SheetArt& art) {
    std::string cut = fmt::format("{} {}", art.grid().margin, art.grid().spacing);
    const std::vector<std::uint32_t> indices = telling_tiles(art);
    for (const std::uint32_t index : indices) {
        const auto [image, area] = art.place(index);
        if (!image || image->stamp().empty()) return {};
        cut += fmt::format("\n{} {} {} {} {} {}", index, area.x, area.y, area.width, area.height,
                           image->stamp());
    }
    return indices.empty() ? "" : cut;
}

/// Whether drawing `tile` shows the tile `wanted`: itself, in its animation, or in its stack.
bool shows_tile(const Map& map, Tile tile, Tile wanted) {
    if (tile_id(tile) == wanted) return true;
    const Tileset* const owner = map.find_tileset(tile);
    if (owner == nullptr) return false;
    const std::uint32_t index = tile_id(tile) - owner->first_id;
    const auto is_frame = [&](const TileFrame& frame) {
        return owner->first_id + frame.index == wanted;
    };
    const auto is_piece = [&](Tile piece) { return tile_id(piece) == wanted; };
    return std::ranges::any_of(owner->sheet->animation(index), is_frame) ||
           (index < owner->stacks.size() && std::ranges::any_of(owner->stacks[index], is_piece));
}

std::vector<Point> cells_showing(const Map& map, const Tilemap& tiles, Tile wanted) {
    const CellStore& store = store_of(tiles);
    std::vector<bool> matches;
    for (const CellStore::Distinct& one : store.distinct())
        matches.push_back(shows_tile(map, one.tile, wanted));
    std::vector<Point> cells;
    for (const Rect chunk : store.chunk_areas()) {
        const TileKey* key = store.chunk_keys(chunk.origin());
        for (int y = chunk.y; y < chunk.bottom(); ++y) {
            for (int x = chunk.x; x < chunk.right(); ++x) {
                if (matches[*key++]) cells.push_back({x, y});
            }
        }
    }
    std::ranges::sort(cells, {}, [](Point cell) { return std::pair(cell.y, cell.x); });
    return cells;
}

}  // namespace

std::size_t Inventory::add_tileset(const Tileset& tileset, const std::filesystem::path& holder,
                                   const Limits& limits) {
    const Sheet& sheet = *tileset.sheet;
    const SheetArt& art = SheetArt::of(sheet);
    const bool is_embedded = tileset.file.empty();
    const std::filesystem::path file = (is_embedded ? holder : tileset.file).lexically_normal();
    const std::string cut = is_embedded ? cut_of(art) : "";
    const Key key =
        cut.empty() ? Key{file, sheet.name(), is_embedded ? tileset.line : 0} : Key{{}, cut, 0};
    if (const auto known = known_tilesets_.find(key); known != known_tilesets_.end()) {
        tilesets[known->second].aliases.insert(sheet.name());
        return known->second;
    }
    check_listable(sheet, file, limits);
    TilesetArt& listed = art_.emplace_back();
    for (const std::uint32_t index : telling_tiles(art)) {
        const auto [image, area] = art.place(index);
        const bool has_file = image && !image->stamp().empty();
        listed.tiles.push_back(
            {index, has_file ? &shown_.try_emplace(image->stamp()).first->first : nullptr, area});
        if (art.is_grid()) listed.grid = art.grid();
        if (art.is_grid() && image) listed.columns = tiles_in(image->size(), art.grid()).width;
    }
    // Of a tileset that could not be read, nothing is known.
    if (art.is_stand_in()) listed = {};
    tilesets.push_back({.name = sheet.name(),
                        .file = file,
                        .tile_size = sheet.tile_size(),
                        .tiles = listed.grid ? sheet.index_end() : std::ssize(listed.tiles),
                        .aliases = {sheet.name()}});
    return known_tilesets_[key] = tilesets.size() - 1;
}

void Inventory::find_uses(const Map& map, const Tileset& tileset, std::size_t record) {
    const Tile wanted = tileset.first_id + sought.value_or(0);
    for (const MapLayer& layer : map.layers) {
        TileUse use{record, maps.size(), layer.path()};
        if (layer.tiles) use.cells = cells_showing(map, *layer.tiles, wanted);
        for (const MapObject& object : layer.objects) {
            if (!shows_tile(map, object.tile, wanted)) continue;
            use.objects.push_back(
                {.id = object.id, .name = object.name, .position = object.position});
        }
        if (!use.cells.empty() || !use.objects.empty()) uses.push_back(std::move(use));
    }
}

void Inventory::list_unused(TilesetRecord& record, const TilesetArt& art) const {
    const auto shown_of = [&](const TileArt& tile) {
        return tile.image != nullptr ? std::span<const Rect>(shown_.at(*tile.image))
                                     : std::span<const Rect>();
    };
    if (!art.grid) {
        for (const TileArt& tile : art.tiles) {
            const auto overlaps = [&](Rect area) { return area.overlaps(tile.area); };
            if (!record.used.contains(tile.index) && std::ranges::none_of(shown_of(tile), overlaps))
                record.unused.push_back(tile.index);
        }
        return;
    }
    std::vector<bool> is_shown(record.tiles);
    for (const std::uint32_t index : record.used) is_shown[index] = true;
    const SheetGrid& grid = *art.grid;
    const Point step{grid.tile.width + grid.spacing, grid.tile.height + grid.spacing};
    const Rect all{0, 0, art.columns, static_cast<int>(record.tiles / art.columns)};
    for (Rect area : shown_of(art.tiles.front())) {
        area = area.moved({-grid.margin, -grid.margin});
        const Rect touched = all.intersected(Rect::from_edges(
            floor_div(area.x + grid.spacing, step.x), floor_div(area.y + grid.spacing, step.y),
            ceil_div(area.right(), step.x), ceil_div(area.bottom(), step.y)));
        for (std::int64_t y = touched.y; y < touched.bottom(); ++y) {
            std::fill_n(is_shown.begin() + y * art.columns + touched.x, touched.width, true);
        }
    }
    for (std::uint32_t index = 0; index < is_shown.size(); ++index) {
        if (!is_shown[index]) record.unused.push_back(index);
    }
}

void Inventory::finish(bool complete) {
    is_complete = complete;
    for (std::size_t i = 0; complete && i < tilesets.size(); ++i) list_unused(tilesets[i], art_[i]);
}

void Inventory::add_map(const Map& map, const std::filesystem::path& input, const Limits& limits) {
    if (!known_maps_.emplace(map.file.lexically_normal(), map.name + map.iid, map.line).second)
        return;
    MapRecord record{map.name,
                     map.file,
                     map.editor,
                     map.projection,
                     map.size,
                     map.infinite,
                     occupied_pixels(map).moved(map.position)};
    for (const MapLayer& layer : map.layers) record.layers.push_back(record_of(layer));
    record.dependencies = map.dependencies;
    const bool is_level = map.editor == Editor::ldtk;
    const auto used = used_tiles(map);
    for (std::size_t i = 0; i < used.size(); ++i) {
        const Tileset& tileset = map.tilesets[i];
        if (!tileset.stacks.empty() || tileset.first_id == marker_tile) continue;
        const std::size_t place = add_tileset(tileset, is_level ? input : map.file, limits);
        if (!is_level || !used[i].empty())
            record.tilesets.push_back({place, tileset.first_id, used[i].size()});
        TilesetRecord& total = tilesets[place];
        total.maps += used[i].empty() ? 0 : 1;
        for (const std::uint32_t index : used[i]) {
            if (!total.used.insert(index).second) continue;
            const auto [image, area] = SheetArt::of(*tileset.sheet).place(index);
            if (image && !image->stamp().empty()) shown_[image->stamp()].push_back(area);
        }
        if (sought && used[i].contains(*sought)) find_uses(map, tileset, place);
    }
    maps.push_back(std::move(record));
}

void Inventory::add_file(const std::filesystem::path& file, const LoadOptions& options) {
    const ParsedFile parsed = parse_file(file, options);
    // A hidden layer uses tiles too, so a fault in it leaves their use unknown.
    Reading reading(options, {.layer = [](const MapLayer&) { return true; },
                              .decoding = Showing::Decoding::nothing});
    if (parsed.kind() == FileKind::tiled_tileset) {
        Tileset tileset = tiled::Reader(reading, file.parent_path()).read_lone_tileset(parsed);
        reading.finish();
        tileset.file = file;
        add_tileset(tileset, file, options.limits);
    } else {
        const World world = read_world(parsed, reading);
        reading.finish();
        for (const Map& map : world.maps) add_map(map, file, options.limits);
    }
    dependencies.insert(reading.dependencies().begin(), reading.dependencies().end());
}

}  // namespace rastile
