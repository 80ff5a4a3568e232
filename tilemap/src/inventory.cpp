#include "tilemap/inventory.hpp"

#include <fmt/core.h>

#include <utility>

#include "core/spelling.hpp"
#include "tiled/reader.hpp"
#include "tilemap/tile_usage.hpp"

namespace rastile {
namespace {

LayerRecord record_of(const MapLayer& layer) {
    LayerRecord record{layer.path(), layer.kind, layer.visible, std::ssize(layer.objects)};
    if (layer.tiles) record.count = filled_cells(*layer.tiles);
    if (!layer.image.empty()) record.count = 1;
    return record;
}

void list_tiles(const Sheet& sheet, const Limits& limits, TilesetRecord& record) {
    constexpr std::int64_t bytes_a_tile = 64;
    if (sheet.index_end() > limits.expanded_bytes / bytes_a_tile) {
        throw Error(
            "limit-exceeded",
            fmt::format("the tileset {} has too many tile ids to list", in_quotes(sheet.name())),
            "raise the limit with --max-bytes", {record.file.string()});
    }
    for (std::uint32_t index = 0; index < sheet.index_end(); ++index) {
        if (sheet.contains(index)) record.unused.insert(record.unused.end(), index);
    }
    record.tiles = std::ssize(record.unused);
}

}  // namespace

std::size_t Inventory::add_tileset(const Tileset& tileset, const std::filesystem::path& holder,
                                   const Limits& limits) {
    const Sheet& sheet = *tileset.sheet;
    const bool is_embedded = tileset.file.empty();
    const std::filesystem::path file = (is_embedded ? holder : tileset.file).lexically_normal();
    const Key key{file, sheet.name(), is_embedded ? tileset.line : 0};
    if (const auto known = known_tilesets_.find(key); known != known_tilesets_.end())
        return known->second;
    TilesetRecord record{sheet.name(), file, sheet.tile_size()};
    list_tiles(sheet, limits, record);
    tilesets.push_back(std::move(record));
    return known_tilesets_[key] = tilesets.size() - 1;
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
        if (!tileset.stacks.empty()) continue;
        const std::size_t place = add_tileset(tileset, is_level ? input : map.file, limits);
        if (!is_level || !used[i].empty())
            record.tilesets.push_back({place, tileset.first_id, used[i].size()});
        TilesetRecord& total = tilesets[place];
        total.maps += used[i].empty() ? 0 : 1;
        for (const std::uint32_t index : used[i]) total.used.insert(total.unused.extract(index));
    }
    maps.push_back(std::move(record));
}

void Inventory::add_file(const std::filesystem::path& file, const LoadOptions& options) {
    const ParsedFile parsed = parse_file(file, options);
    Reading reading(options);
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
