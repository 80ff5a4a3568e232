#include "ldtk/definitions.hpp"

#include <fmt/core.h>

#include <utility>

#include "core/spelling.hpp"
#include "ldtk/tile_animations.hpp"
#include "tilemap/sheet_art.hpp"

namespace rastile::ldtk {
namespace {

template <class Table>
auto& defined(Table& table, Json uid, std::string_view what) {
    const auto found = table.find(uid.as_int());
    if (found != table.end()) return found->second;
    uid.fail("dangling-reference",
             fmt::format("the project defines no {} with the uid {}", what, uid.as_int()),
             "restore the definition, or open the project in LDtk and save it");
}

/// Enum tags become flags, and the first is the tile's class too.
std::map<std::uint32_t, TileInfo> read_tile_notes(Json tileset) {
    std::map<std::uint32_t, TileInfo> tiles;
    for (const Json tag : tileset["enumTags"].items()) {
        const std::string name = text_of(tag["enumValueId"]);
        for (const Json id : tag["tileIds"].items()) {
            TileInfo& info = tiles[id.as_int(0)];
            if (info.class_name.empty()) info.class_name = name;
            info.properties.push_back({name, PropertyKind::boolean, {}, true});
        }
    }
    for (const Json entry : tileset["customData"].items()) {
        tiles[entry["tileId"].as_int(0)].properties.push_back(
            {"customData", PropertyKind::string, {}, text_of(entry["data"])});
    }
    return tiles;
}

std::shared_ptr<const Sheet> cut_atlas(const AtlasEntry& atlas, Reading& reading) {
    const SheetGrid& grid = atlas.grid;
    const int step = grid.tile.width + grid.spacing;
    const int whole_columns = (atlas.image->width() - grid.margin + grid.spacing) / step;
    const int whole_rows = (atlas.image->height() - grid.margin + grid.spacing) / step;
    const Size count{std::min(whole_columns, atlas.columns), std::min(whole_rows, atlas.rows)};
    const auto has_tile = [&](std::uint32_t index) {
        return !count.empty() && Rect::at({}, count).contains(atlas.place_of(index));
    };
    const SheetOptions options{.name = text_of(atlas.json["identifier"]),
                               .animations = read_tile_animations(atlas.json, has_tile, reading)};
    if (whole_columns == atlas.columns && whole_rows <= atlas.rows) {
        return std::make_shared<const Sheet>(atlas.image, grid, options);
    }
    // A sheet would number these tiles differently, so they are listed one by one.
    constexpr std::int64_t cost_of_a_tile = 256;
    reading.charge_bytes(count.area() * cost_of_a_tile, at(atlas.json));
    std::map<std::uint32_t, TileParts> tiles;
    for (int y = 0; y < count.height; ++y) {
        for (int x = 0; x < count.width; ++x) {
            const Point corner{grid.margin + x * step, grid.margin + y * step};
            tiles[y * atlas.columns + x] = {{Sprite(atlas.image, Rect::at(corner, grid.tile))}};
        }
    }
    return std::make_shared<const Sheet>(std::move(tiles), options);
}

/// An image of the declared size, with a marker for each tile.
std::shared_ptr<const Image> stand_in_image(const AtlasEntry& atlas, Reading& reading) {
    Size size{length_of(atlas.json["pxWid"]), length_of(atlas.json["pxHei"])};
    reading.charge_bytes(size.area() * std::int64_t{sizeof(Pixel)}, at(atlas.json));
    const Image marker = marker_image(atlas.grid.tile);
    const auto image = std::make_shared<Image>(size);
    const int step = atlas.grid.tile.width + atlas.grid.spacing;
    for (int y = atlas.grid.margin; y < size.height; ++y) {
        for (int x = atlas.grid.margin; x < size.width; ++x) {
            const Point within{(x - atlas.grid.margin) % step, (y - atlas.grid.margin) % step};
            if (marker.bounds().contains(within)) image->at(x, y) = marker.at(within.x, within.y);
        }
    }
    return image;
}

}  // namespace

Definitions::Definitions(Json defs, std::filesystem::path folder, Reading& reading)
    : folder_(std::move(folder)), reading_(reading) {
    const auto each = [&](std::string_view list, const std::function<void(Json)>& action) {
        for (const Json item : defs[list].items()) reading.attempt([&] { action(item); });
    };
    const auto add_enum = [&](Json json) {
        std::set<std::string_view>& values = enums_[json["identifier"].as_string()];
        for (const Json value : json["values"].items()) values.insert(value["id"].as_string());
    };
    each("layers", [&](Json json) { layers_.emplace(json["uid"].as_int(), json); });
    each("entities", [&](Json json) { entities_.emplace(json["uid"].as_int(), json); });
    each("tilesets", [&](Json json) { add_atlas(json); });
    each("enums", add_enum);
    each("externalEnums", add_enum);
    if (!reading.validating()) return;
    for (const char* list : {"layers", "entities", "enums", "externalEnums", "levelFields"}) {
        each(list, [&](Json json) { note_tilesets(json); });
    }
}

void Definitions::note_tilesets(Json definition) {
    for (const char* key :
         {"tilesetDefUid", "autoTilesetDefUid", "tilesetId", "tilesetUid", "iconTilesetUid"}) {
        if (const Json uid = definition[key]) named_tilesets_.insert(uid.as_int());
    }
    for (const char* key : {"tile", "tileRect", "uiTileRect"}) {
        if (definition[key]) note_tilesets(definition[key]);
    }
    for (const char* key : {"fieldDefs", "intGridValues"}) {
        for (const Json part : definition[key].items()) note_tilesets(part);
    }
}

void Definitions::add_atlas(Json json) {
    const auto [entry, is_new] = atlases_.try_emplace(json["uid"].as_int(), AtlasEntry{{}, json});
    if (!is_new) {
        json["uid"].fail("duplicate-id", fmt::format("two tilesets have the uid {}", entry->first),
                         "remove one of them, and add it again in LDtk");
    }
    AtlasEntry& atlas = entry->second;
    atlas.uid = entry->first;
    atlas.tried = true;  // If it proves broken, those who use it need not say so again.
    const int side = length_of(json["tileGridSize"], 1);
    atlas.grid = {{side, side},
                  json["padding"].int_or(0, 0, largest_length),
                  json["spacing"].int_or(0, 0, largest_length)};
    const auto count_along = [&](Json length) {
        const int room = length.int_or(0, 0, largest_length) - 2 * atlas.grid.margin;
        return std::max(0, ceil_div(room, side + atlas.grid.spacing));
    };
    atlas.columns = count_along(json["pxWid"]);
    atlas.rows = count_along(json["pxHei"]);
    const std::int64_t count = Size{atlas.columns, atlas.rows}.area();
    if (free_id_ + count > max_tile_id / 2) {
        json.fail("limit-exceeded", "the tilesets have more tiles than can be numbered",
                  "correct the tileset's size");
    }
    atlas.tileset = {.first_id = free_id_, .tiles = read_tile_notes(json)};
    free_id_ += static_cast<std::uint32_t>(count);
    atlas.tried = json["relPath"].string_or().empty();
}

void Definitions::load(AtlasEntry& atlas) {
    if (std::exchange(atlas.tried, true)) return;
    const Json json = atlas.json;
    reading_.within("tileset " + in_quotes(json["identifier"].string_or()), [&] {
        const FileReference reference = file(json["relPath"]);
        atlas.errors = reading_.hold([&] { atlas.image = reading_.load_image(reference); });
        if (!atlas.errors.empty()) atlas.image = stand_in_image(atlas, reading_);
        if (!atlas.image) return;
        atlas.tileset.sheet = cut_atlas(atlas, reading_);
        atlas.image_file = reading_.find(reference).value_or("");
        const Size declared{json["pxWid"].int_or(0), json["pxHei"].int_or(0)};
        if (declared == atlas.image->size()) return;
        reading_.warning(
            "stale-size", at(json["pxWid"]),
            fmt::format("the image is declared as {} x {} pixels, but is {} x {}", declared.width,
                        declared.height, atlas.image->width(), atlas.image->height()),
            "open the project in LDtk and save it");
    });
}

Json Definitions::layer(Json uid) const {
    return defined(layers_, uid, "layer");
}

Json Definitions::entity(Json uid) const {
    return defined(entities_, uid, "entity");
}

const AtlasEntry& Definitions::atlas(Json uid, bool is_shown) {
    AtlasEntry& found = defined(atlases_, uid, "tileset");
    found.is_shown = found.is_shown || is_shown;
    named_tilesets_.insert(uid.as_int());
    load(found);
    return found;
}

void Definitions::settle_images() {
    for (const auto& [uid, atlas] : atlases_) reading_.settle(atlas.errors, atlas.is_shown);
}

const std::set<std::string_view>* Definitions::enum_values(std::string_view name) const {
    const auto found = enums_.find(name);
    return found == enums_.end() ? nullptr : &found->second;
}

void Definitions::check_other_tilesets() {
    const bool read_everything = !has_errors(reading_.diagnostics());
    for (auto& [uid, atlas] : atlases_) {
        load(atlas);
        if (!read_everything || !atlas.image || named_tilesets_.contains(uid)) continue;
        reading_.warning("unused-tileset", at(atlas.json["identifier"]),
                         "no layer, entity, enum or field uses the tileset " +
                             in_quotes(atlas.tileset.sheet->name()),
                         "remove it from the project");
    }
}

}  // namespace rastile::ldtk
