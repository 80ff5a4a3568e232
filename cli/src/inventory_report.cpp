#include "inventory_report.hpp"

#include <fmt/core.h>

#include <array>

#include "core/spelling.hpp"
#include "json_text.hpp"
#include "phrases.hpp"

namespace rastile::cli {
namespace {

const char* orientation_word(const MapRecord& map) {
    constexpr std::array words{"orthogonal", "isometric", "staggered", "hexagonal", "oblique"};
    return words[static_cast<std::size_t>(map.projection.orientation)];
}

const char* kind_word(const LayerRecord& layer) {
    constexpr std::array words{"tiles", "objects", "image"};
    return words[static_cast<std::size_t>(layer.kind)];
}

/// Such as `0-3, 7`.
template <class Indices>
std::string as_ranges(const Indices& indices) {
    std::string text;
    for (auto at = indices.begin(); at != indices.end();) {
        const std::uint32_t first = *at;
        std::uint32_t last = first;
        while (++at != indices.end() && *at == last + 1) ++last;
        text += fmt::format("{}{}", text.empty() ? "" : ", ", first);
        if (last > first) text += fmt::format("-{}", last);
    }
    return text.empty() ? "none" : text;
}

std::string map_as_text(const MapRecord& map, const Inventory& inventory) {
    const Size cell = map.projection.cell;
    std::string text = fmt::format(
        "{} {} in {}\n  {}, {} cells of {} x {}; {} x {} pixels at ({}, {})\n",
        map.editor == Editor::ldtk ? "level" : "map", in_quotes(map.name),
        printable(map.file.string()), orientation_word(map),
        map.infinite ? "infinite, with" : fmt::format("{} x {}", map.size.width, map.size.height),
        cell.width, cell.height, map.pixels.width, map.pixels.height, map.pixels.x, map.pixels.y);
    for (const LayerRecord& layer : map.layers) {
        constexpr std::array nouns{"tile", "object", "image"};
        text += fmt::format("  layer {}: {}{}\n", in_quotes(layer.path),
                            counted(layer.count, nouns[static_cast<std::size_t>(layer.kind)]),
                            layer.visible ? "" : ", hidden");
    }
    for (const MapRecord::Use& use : map.tilesets) {
        const TilesetRecord& tileset = inventory.tilesets[use.tileset];
        text += fmt::format("  tileset {} from gid {}: {} of {} tiles used\n",
                            in_quotes(tileset.name), use.first_id, use.tiles_used, tileset.tiles);
    }
    return text + '\n';
}

template <class Paths>
JsonValue paths_as_json(const Paths& paths) {
    JsonValue list = JsonValue::array();
    for (const std::filesystem::path& path : paths) list.push_back(path.string());
    return list;
}

JsonValue map_as_json(const MapRecord& map, const Inventory& inventory) {
    auto layers = JsonValue::array();
    for (const LayerRecord& layer : map.layers) {
        layers.push_back({{"name", layer.path},
                          {"kind", kind_word(layer)},
                          {"visible", layer.visible},
                          {"count", layer.count}});
    }
    auto tilesets = JsonValue::array();
    for (const MapRecord::Use& use : map.tilesets) {
        const TilesetRecord& tileset = inventory.tilesets[use.tileset];
        tilesets.push_back({{"name", tileset.name},
                            {"file", tileset.file.string()},
                            {"first_gid", use.first_id},
                            {"tiles_used", use.tiles_used}});
    }
    return {{"name", map.name},
            {"file", map.file.string()},
            {"editor", map.editor == Editor::ldtk ? "ldtk" : "tiled"},
            {"orientation", orientation_word(map)},
            {"infinite", map.infinite},
            {"size", {map.size.width, map.size.height}},
            {"cell_size", {map.projection.cell.width, map.projection.cell.height}},
            {"pixels", {map.pixels.x, map.pixels.y, map.pixels.width, map.pixels.height}},
            {"layers", std::move(layers)},
            {"tilesets", std::move(tilesets)},
            {"dependencies", paths_as_json(map.dependencies)}};
}

}  // namespace

std::string inventory_as_text(const Inventory& inventory) {
    std::string text;
    for (const MapRecord& map : inventory.maps) text += map_as_text(map, inventory);
    for (const TilesetRecord& tileset : inventory.tilesets) {
        text += fmt::format(
            "tileset {} in {}\n  {} tiles of {} x {}, of which {} used, by {} of the maps\n  used: "
            "{}\n  unused: {}\n\n",
            in_quotes(tileset.name), printable(tileset.file.string()), tileset.tiles,
            tileset.tile_size.width, tileset.tile_size.height, tileset.used.size(), tileset.maps,
            as_ranges(tileset.used),
            inventory.is_complete ? as_ranges(tileset.unused)
                                  : "not known, since a file could not be loaded");
    }
    text += inventory.dependencies.empty() ? "no dependencies\n" : "dependencies\n";
    for (const auto& file : inventory.dependencies) text += "  " + printable(file.string()) + '\n';
    return text;
}

std::string inventory_as_json(const Inventory& inventory) {
    // One at a time, since a tree of them all takes several times the memory of its text.
    std::string text = R"({"maps":[)";
    for (const MapRecord& map : inventory.maps) {
        text += (&map == inventory.maps.data() ? "" : ",") + json_text(map_as_json(map, inventory));
    }
    JsonValue report{{"tilesets", JsonValue::array()},
                     {"dependencies", paths_as_json(inventory.dependencies)},
                     {"complete", inventory.is_complete}};
    for (const TilesetRecord& tileset : inventory.tilesets) {
        report["tilesets"].push_back(
            {{"name", tileset.name},
             {"file", tileset.file.string()},
             {"tile_size", {tileset.tile_size.width, tileset.tile_size.height}},
             {"tiles", tileset.tiles},
             {"maps", tileset.maps},
             {"used", tileset.used},
             {"unused", tileset.unused}});
    }
    return text + "]," + json_text(report).substr(1) + '\n';
}

std::string uses_as_text(const Inventory& inventory) {
    constexpr std::size_t most_cells = 20;
    std::string text;
    for (const TileUse& use : inventory.uses) {
        const MapRecord& map = inventory.maps[use.map];
        text += fmt::format("{}: {}layer {}:", printable(map.file.string()),
                            map.editor == Editor::ldtk ? "level " + in_quotes(map.name) + ", " : "",
                            in_quotes(use.layer));
        if (!use.cells.empty()) text += ' ' + counted(std::ssize(use.cells), "cell");
        for (std::size_t i = 0; i < std::min(use.cells.size(), most_cells); ++i)
            text += fmt::format(" ({}, {})", use.cells[i].x, use.cells[i].y);
        if (use.cells.size() > most_cells) text += " ...";
        for (const MapObject& object : use.objects) {
            text +=
                fmt::format("{} object {}{} at ({}, {})", &object == use.objects.data() ? "" : ",",
                            object.id, object.name.empty() ? "" : ' ' + in_quotes(object.name),
                            object.position.x, object.position.y);
        }
        text += '\n';
    }
    if (!inventory.is_complete)
        return text + "there may be more, since a file could not be loaded\n";
    return text.empty() ? "no map shows this tile\n" : text;
}

std::string uses_as_json(const Inventory& inventory) {
    JsonValue uses = JsonValue::array();
    for (const TileUse& use : inventory.uses) {
        JsonValue cells = JsonValue::array();
        for (const Point cell : use.cells) cells.push_back({cell.x, cell.y});
        JsonValue objects = JsonValue::array();
        for (const MapObject& object : use.objects) {
            objects.push_back({{"id", object.id},
                               {"name", object.name},
                               {"position", {object.position.x, object.position.y}}});
        }
        uses.push_back({{"map", inventory.maps[use.map].name},
                        {"file", inventory.maps[use.map].file.string()},
                        {"layer", use.layer},
                        {"cells", std::move(cells)},
                        {"objects", std::move(objects)}});
    }
    return json_text({{"uses", std::move(uses)}, {"complete", inventory.is_complete}}) + '\n';
}

}  // namespace rastile::cli
