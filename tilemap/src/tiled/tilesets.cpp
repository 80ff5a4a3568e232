#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/number.hpp"
#include "core/spelling.hpp"
#include "tiled/reader.hpp"

namespace rastile::tiled {
namespace {

struct TileEntry {
    std::uint32_t index;
    Node node;
};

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
        const int index = tile.require("id").integer("id", 0, 0, max_tile_id - 1);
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
    return {{node.integer("tilewidth", 0, 1), node.integer("tileheight", 0, 1)},
            node.integer("margin", 0, 0),
            node.integer("spacing", 0, 0)};
}

/// A tile of a collection can show a part of its image.
TileParts crop_tile(const Node& tile, const std::shared_ptr<const Image>& image, Reading& reading) {
    Rect part{tile.integer("x"), tile.integer("y"), tile.integer("width"), tile.integer("height")};
    if (part.empty()) part = image->bounds();
    if (!image->bounds().contains(part)) {
        reading.warning("stale-size", tile.at(),
                        fmt::format("the tile's rectangle reaches outside its image of {} x {}",
                                    image->width(), image->height()),
                        "set the tile's image rectangle again");
        part = part.intersected(image->bounds());
    }
    return part.empty() ? TileParts() : TileParts{TilePart{Sprite(image, part)}};
}

/// Leaves out the frames that `tiles` lacks.
std::vector<TileFrame> read_frames(const Node& tile, const Sheet& tiles, Reading& reading) {
    const std::optional<Node> list = tile.json() ? tile : tile.child("animation");
    std::vector<TileFrame> frames;
    if (!list) return frames;
    for (const Node& frame : list->children("frame", "animation")) {
        const int index = frame.require("tileid").integer("tileid", 0, INT_MIN, INT_MAX);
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

void check_declared_grid(const Node& node, const Sheet& sheet, SheetGrid grid, int image_width,
                         Reading& reading) {
    const int columns =
        (image_width - grid.margin + grid.spacing) / (grid.tile.width + grid.spacing);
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
    return bytes;
}

TileInfo Reader::read_tile_info(const Node& tile) {
    tile.expect_elements({"properties", "image", "objectgroup", "animation"}, reading_);
    TileInfo info{std::string(class_or_type(tile))};
    info.properties = properties_.read_with_defaults(tile, info.class_name);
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
    tileset.properties = properties_.read_with_defaults(node, tileset.class_name);
    tileset.object_anchor = read_object_anchor(node);
    tileset.keeps_aspect = node.choice("fillmode", {"stretch", "preserve-aspect-fit"}) == 1;
    SheetOptions options = read_sheet_options(node, tileset.keeps_aspect);
    const bool is_collection = !has_image(node);
    const SheetGrid grid = is_collection ? SheetGrid{} : read_sheet_grid(node);
    const std::shared_ptr<const Image> image = read_image(node, loaded.files);

    const std::vector<TileEntry> entries = tile_entries(node);
    const auto context_of = [&](const TileEntry& entry) {
        return fmt::format("tileset {}, tile {}", in_quotes(options.name), entry.index);
    };
    std::map<std::uint32_t, TileParts> collection;
    for (const TileEntry& entry : entries) {
        reading_.within(context_of(entry), [&] {
            if (!collection.try_emplace(entry.index).second) {
                reading_.fault("duplicate-id", entry.node.at("id"),
                               fmt::format("the tile id {} is used twice", entry.index),
                               "remove one of the two, or give it a free id");
            }
            TileInfo info = read_tile_info(entry.node);
            if (!info.class_name.empty() || !info.properties.empty() || !info.shapes.empty()) {
                tileset.tiles[entry.index] = std::move(info);
            }
            if (!is_collection) return;
            if (const auto picture = read_image(entry.node, loaded.files)) {
                collection[entry.index] = crop_tile(entry.node, picture, reading_);
            }
        });
    }
    read_keyed_tile_properties(node, properties_, tileset);
    if (!is_collection && !image) return;

    const Sheet still = is_collection ? Sheet(collection) : Sheet(image, grid);
    loaded.declared_end = still.index_end();
    if (!is_collection) {
        check_declared_grid(node, still, grid, image->width(), reading_);
        const auto count = static_cast<std::uint32_t>(node.integer("tilecount", 0, 0));
        if (count != 0) loaded.declared_end = std::min(count, still.index_end());
    }
    for (const TileEntry& entry : entries) {
        reading_.within(context_of(entry), [&] {
            std::vector<TileFrame> frames = read_frames(entry.node, still, reading_);
            if (!frames.empty()) options.animations[entry.index] = std::move(frames);
        });
    }
    tileset.sheet = is_collection
                        ? std::make_shared<Sheet>(std::move(collection), std::move(options))
                        : std::make_shared<Sheet>(image, grid, std::move(options));
}

}  // namespace rastile::tiled
