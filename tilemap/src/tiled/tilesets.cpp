#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/number.hpp"
#include "core/spelling.hpp"
#include "stand_ins.hpp"
#include "tiled/reader.hpp"
#include "tiled/wang_sets.hpp"

namespace rastile::tiled {
namespace {

std::uint32_t index_from_key(Json member) {
    const std::optional<double> index = parse_number(member.key());
    if (index && *index >= 0 && *index < max_tile_id) return static_cast<std::uint32_t>(*index);
    member.fail("bad-value", in_quotes(member.key()) + " is not a tile id", "use a whole number");
}

/// Before Tiled 1.2, JSON has an object keyed by id in place of an array.
std::vector<TileEntry> tile_entries(const Node& tileset) {
    std::vector<TileEntry> entries;
    if (const std::optional<Json>& json = tileset.json();
        json && (*json)["tiles"].is(JsonKind::object)) {
        for (const Json tile : (*json)["tiles"].members()) {
            entries.push_back({index_from_key(tile), {tileset.document(), tile}});
        }
        return entries;
    }
    for (const Node& tile : tileset.children("tile", "tiles")) {
        if (!tile.has("id")) tile.fault("id", "missing-key", R"("id" is missing)", "add it");
        const int index = tile.integer("id", 0, 0, max_tile_id - 1);
        entries.push_back({static_cast<std::uint32_t>(index), tile});
    }
    return entries;
}

void read_keyed_tile_properties(const Node& node, PropertyReader& reader, Tileset& tileset) {
    const std::optional<Json>& json = node.json();
    if (!json) return;
    std::map<std::string_view, Json> types;
    for (const Json entry : (*json)["tilepropertytypes"].members())
        types.emplace(entry.key(), entry);
    const Json no_types = (*json)[""];
    for (const Json values : (*json)["tileproperties"].members()) {
        const auto typed = types.find(values.key());
        Properties stated = reader.read_keyed(node.document(), values,
                                              typed != types.end() ? typed->second : no_types);
        Properties& held = tileset.tiles[index_from_key(values)].properties;
        reader.inherit(stated, held, node);
        held = std::move(stated);
    }
}

std::optional<Vec2> read_object_anchor(const Node& node) {
    const auto place = static_cast<int>(
        node.choice("objectalignment", {"unspecified", "topleft", "top", "topright", "left",
                                        "center", "right", "bottomleft", "bottom", "bottomright"}));
    if (place == 0) return std::nullopt;
    return to_vec2({(place - 1) % 3, (place - 1) / 3}) * 0.5;
}

std::optional<Size> read_isometric_grid(const Node& node) {
    const std::optional<Node> grid = node.child("grid");
    if (!grid || grid->text("orientation") != "isometric") return std::nullopt;
    const Size size{grid->integer("width"), grid->integer("height")};
    return size.empty() ? std::nullopt : std::optional(size);
}

SheetOptions read_sheet_options(const Node& node, bool keeps_aspect) {
    SheetOptions options{std::string(node.text("name"))};
    if (const std::optional<Node> offset = node.child("tileoffset")) {
        constexpr int furthest = 1 << 20;
        options.offset = {offset->integer("x", 0, -furthest, furthest),
                          offset->integer("y", 0, -furthest, furthest)};
    }
    if (node.choice("tilerendersize", {"tile", "grid"}) == 1) {
        options.fit = keeps_aspect ? TileFit::contain : TileFit::stretch;
    }
    return options;
}

SheetGrid read_sheet_grid(const Node& node) {
    node.require("tilewidth").require("tileheight");
    return {{node.strict_integer("tilewidth", 0, 1), node.strict_integer("tileheight", 0, 1)},
            node.integer("margin", 0, 0),
            node.integer("spacing", 0, 0)};
}

/// A tile of a collection can show a part of its image.
TilePlace crop_tile(const Node& tile, const NamedImage& named, Reading& reading) {
    Rect part{tile.integer("x"), tile.integer("y"), tile.integer("width"), tile.integer("height")};
    constexpr Size guessed_size{16, 16};
    const Size size = named.image ? named.image->size() : named.declared;
    const Rect bounds = Rect::at({}, size.empty() ? guessed_size : size);
    if (part.empty()) part = bounds;
    if (named.image && !bounds.contains(part)) {
        reading.warning("stale-size", tile.at(),
                        fmt::format("the tile's rectangle reaches outside its image of {} x {}",
                                    size.width, size.height),
                        "set the tile's image rectangle again");
        part = part.intersected(bounds);
    }
    return {named.image, part};
}

/// Before Tiled had animations, The Mana World kept them in properties, and Tiled's XML reader
/// still plays those. Their delays are hundredths of a second.
std::vector<TileFrame> frames_in_properties(const Properties& properties, const SheetArt& tiles) {
    const auto number = [&](const char* start, std::size_t place) -> std::optional<double> {
        const Property* found = find_property(properties, start + std::to_string(place));
        if (found == nullptr) return std::nullopt;
        if (const auto* text = std::get_if<std::string>(&found->value)) return parse_number(*text);
        const auto* whole = std::get_if<std::int64_t>(&found->value);
        return whole != nullptr ? std::optional(static_cast<double>(*whole)) : std::nullopt;
    };
    constexpr std::size_t most_frames = 1000;
    std::vector<TileFrame> frames;
    while (frames.size() < most_frames) {
        const std::optional<double> index = number("animation-frame", frames.size());
        const std::optional<double> delay = number("animation-delay", frames.size());
        if (!index || !delay || *delay < 0 || !tiles.contains(snap(*index))) break;
        frames.push_back({static_cast<std::uint32_t>(snap(*index)), snap(*delay * 10)});
    }
    return frames;
}

/// Leaves out the frames that `tiles` lacks.
std::vector<TileFrame> read_frames(const Node& tile, const SheetArt& tiles, Reading& reading) {
    const std::optional<Node> list = tile.json() ? tile : tile.child("animation");
    std::vector<TileFrame> frames;
    if (!list) return frames;
    for (const Node& frame : list->children("frame", "animation")) {
        const int index = frame.integer("tileid", 0, INT_MIN, INT_MAX);
        const int duration_ms = frame.integer("duration", 0, INT_MIN, INT_MAX);
        if (index < 0 || !tiles.contains(index)) {
            reading.error("bad-animation", frame.at("tileid"),
                          fmt::format("a frame shows tile {}, which the tileset lacks", index),
                          "remove the frame, or restore the tile");
        } else if (duration_ms < 0) {
            reading.error("bad-animation", frame.at("duration"),
                          fmt::format("a frame lasts {} ms", duration_ms), "give 0 ms or more");
        } else {
            frames.push_back({static_cast<std::uint32_t>(index), duration_ms});
        }
    }
    return frames;
}

/// How many tiles a tileset says that it has: by its count, or else by its image's stated size.
std::uint32_t declared_count(const Node& node, Size image, SheetGrid grid) {
    const int count = node.integer("tilecount", 0, 0);
    return count != 0 ? count : std::min<std::int64_t>(tiles_in(image, grid).area(), max_tile_id);
}

void check_declared_grid(const Node& node, const SheetArt& sheet, Size image, Reading& reading) {
    const int columns = tiles_in(image, sheet.grid()).width;
    if (const int declared = node.integer("columns"); declared != 0 && declared != columns) {
        reading.warning(
            "stale-size", node.at("columns"),
            fmt::format("the tileset declares {} columns, but its image has {}, which "
                        "numbers the tiles differently",
                        declared, columns),
            "open the tileset and its maps in Tiled, let it adjust the tiles, and save");
    } else if (const int count = node.integer("tilecount");
               count != 0 && std::cmp_not_equal(count, sheet.index_end())) {
        reading.warning("stale-size", node.at("tilecount"),
                        fmt::format("the tileset declares {} tiles, but its image has {}", count,
                                    sheet.index_end()),
                        "open the tileset in Tiled and save it");
    }
}

}  // namespace

std::int64_t memory_of(const Tileset& tileset) {
    const auto of_all = [](const Properties& properties) {
        std::int64_t bytes = 0;
        for (const Property& property : properties) bytes += memory_of(property);
        return bytes;
    };
    std::int64_t bytes = std::ssize(tileset.class_name) + of_all(tileset.properties);
    for (const auto& [index, info] : tileset.tiles) {
        bytes += std::int64_t{sizeof info} + std::ssize(info.class_name) + of_all(info.properties);
        for (const MapObject& shape : info.shapes) {
            bytes += std::int64_t{sizeof shape} + memory_of(shape) + of_all(shape.properties);
        }
    }
    for (const WangSet& set : tileset.wang_sets) {
        bytes += std::int64_t{sizeof set} + std::ssize(set.name) + std::ssize(set.class_name) +
                 of_all(set.properties) + std::ssize(set.tiles) * std::int64_t{sizeof(WangTile)};
        for (const WangTerrain& terrain : set.terrains) {
            bytes += std::int64_t{sizeof terrain} + std::ssize(terrain.name) +
                     std::ssize(terrain.class_name) + of_all(terrain.properties);
        }
    }
    return bytes;
}

TileInfo Reader::read_tile_info(const Node& tile) {
    tile.expect_elements({"properties", "image", "objectgroup", "animation"}, reading_);
    TileInfo info{std::string(class_or_type(tile))};
    info.properties = properties_.read_with_defaults(tile, {info.class_name, "tile"});
    info.line = tile.line();
    if (const std::optional<Node> group = tile.child("objectgroup")) {
        for (const Node& shape : group->children("object", "objects")) {
            ObjectDraft draft = read_object(shape, {});
            finish_object(draft, shape);
            draft.object.tile = no_tile;
            info.shapes.push_back(std::move(draft.object));
        }
    }
    return info;
}

void Reader::read_tileset_body(const Node& node, LoadedTileset& loaded) {
    node.expect_elements({"image", "tile", "tileoffset", "grid", "properties", "terraintypes",
                          "wangsets", "transformations", "editorsettings"},
                         reading_);
    Tileset& tileset = loaded.tileset;
    tileset.class_name = node.text("class");
    tileset.properties = properties_.read_with_defaults(node, {tileset.class_name, "tileset"});
    tileset.object_anchor = read_object_anchor(node);
    tileset.isometric_grid = read_isometric_grid(node);
    tileset.keeps_aspect = node.choice("fillmode", {"stretch", "preserve-aspect-fit"}) == 1;
    SheetOptions options = read_sheet_options(node, tileset.keeps_aspect);
    const bool is_collection = !has_image(node);
    const SheetGrid grid = is_collection ? SheetGrid{} : read_sheet_grid(node);
    const NamedImage named = is_collection ? NamedImage{} : read_image(node, loaded.files);
    if (named.image) loaded.images.push_back(named);

    const std::vector<TileEntry> entries = tile_entries(node);
    const auto read_each = [&](const std::function<void(const TileEntry&)>& read) {
        for (const TileEntry& entry : entries) {
            const Diagnostics held = reading_.hold([&] {
                reading_.within(
                    fmt::format("tileset {}, tile {}", in_quotes(options.name), entry.index),
                    [&] { read(entry); });
            });
            for (const Diagnostic& one : held) loaded.tile_errors[entry.index].push_back(one);
        }
    };
    std::map<std::uint32_t, TilePlace> collection;
    read_each([&](const TileEntry& entry) {
        if (!collection.try_emplace(entry.index).second) {
            reading_.fault("duplicate-id", entry.node.at("id"),
                           fmt::format("the tile id {} is used twice", entry.index),
                           "remove one of the two, or give it a free id");
        }
        TileInfo info = read_tile_info(entry.node);
        if (!info.class_name.empty() || !info.properties.empty() || !info.shapes.empty()) {
            tileset.tiles[entry.index] = std::move(info);
        }
        if (!is_collection || !has_image(entry.node)) return;
        const NamedImage own = read_image(entry.node, loaded.files);
        collection[entry.index] = crop_tile(entry.node, own, reading_);
        if (own.image) loaded.images.push_back(own);
    });
    read_keyed_tile_properties(node, properties_, tileset);

    std::unique_ptr<SheetArt> art;
    const std::uint32_t count = is_collection ? 0 : declared_count(node, named.declared, grid);
    if (is_collection) {
        art = std::make_unique<SheetArt>(std::move(collection));
    } else if (named.image) {
        art = std::make_unique<SheetArt>(named.image, grid);
        check_declared_grid(node, *art, named.image->size(), reading_);
    } else if (reading_.validating()) {
        return;
    } else {
        art = std::make_unique<SheetArt>(grid.tile, count != 0 ? count : guessed_tile_count);
    }
    // A tileset that states no size at all cannot be held to one.
    loaded.declared_end = is_collection ? art->index_end() : std::min(count, art->index_end());
    read_each([&](const TileEntry& entry) {
        std::vector<TileFrame> frames = read_frames(entry.node, *art, reading_);
        const auto info = tileset.tiles.find(entry.index);
        if (frames.empty() && !node.json() && info != tileset.tiles.end())
            frames = frames_in_properties(info->second.properties, *art);
        if (!frames.empty()) options.animations[entry.index] = std::move(frames);
    });
    tileset.sheet = std::make_shared<Sheet>(std::move(art), std::move(options));
    reading_.attempt_part(false, [&] {
        tileset.wang_sets = read_wang_sets(node, entries, *tileset.sheet, properties_, reading_);
    });
}

}  // namespace rastile::tiled
