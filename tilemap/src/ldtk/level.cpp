#include "ldtk/level.hpp"

#include <rastile/tilemap/collision_rules.hpp>

#include <fmt/core.h>

#include "core/spelling.hpp"
#include "ldtk/auto_layers.hpp"
#include "ldtk/entity_picture.hpp"
#include "ldtk/fields.hpp"
#include "ldtk/layer_tiles.hpp"

namespace rastile::ldtk {
namespace {

/// A layer's cells, which become a tilemap once the level's stacks are all known.
struct PendingCells {
    std::size_t layer = 0;
    int cell = 0;
    Rect bounds;
    std::vector<FilledCell> cells;
};

/// A layer whose rules were run, by its index and that of its IntGrid.
struct RuledLayer {
    RuleLayer rules;
    std::size_t layer = 0;
    std::size_t source = 0;
};

/// A layer whose rules are run once the level's IntGrids are all read.
struct AwaitedRules {
    Json json;
    const AtlasEntry* atlas = nullptr;
    LayerGrid grid;
    std::size_t pending = 0;
    std::string context;
    bool is_shown = true;
};

/// The cells in which two lists differ. Both go row by row, and so does the result.
std::vector<Point> differing_cells(const std::vector<FilledCell>& a,
                                   const std::vector<FilledCell>& b) {
    const auto order = [](const FilledCell& cell) {
        return std::tuple(cell.position.y, cell.position.x, cell.tile);
    };
    std::vector<FilledCell> unshared;
    std::ranges::set_symmetric_difference(a, b, std::back_inserter(unshared), {}, order, order);
    std::vector<Point> cells;
    for (const FilledCell& cell : unshared) {
        if (cells.empty() || cells.back() != cell.position) cells.push_back(cell.position);
    }
    return cells;
}

Rect tile_rect_of(Json tile) {
    if (tile["srcRect"]) return tile["srcRect"].as_rect();  // Before LDtk 1.0.
    return {offset_of(tile["x"]), offset_of(tile["y"]), length_of(tile["w"]), length_of(tile["h"])};
}

class LevelReader {
public:
    LevelReader(Definitions& definitions, RuleBook& rules, Reading& reading, Map& map)
        : definitions_(definitions),
          rules_(rules),
          reading_(reading),
          map_(map),
          stacks_(definitions.free_id()) {}

    void read(Json level, int grid_size) {
        map_.pixel_size = {length_of(level["pxWid"], 1), length_of(level["pxHei"], 1)};
        map_.depth = level["worldDepth"].int_or(0);
        map_.background = color_of(level["__bgColor"], reading_);
        // The editor's layers line up when the view is on the level's centre.
        map_.parallax_origin =
            Vec2{1.0 * map_.pixel_size.width, 1.0 * map_.pixel_size.height} * -0.5;
        map_.properties = read_fields(level, definitions_, reading_);
        for (const Json other : level["__neighbours"].items()) {
            map_.neighbours.push_back({text_of(other["levelIid"]), text_of(other["dir"])});
        }
        reading_.attempt_part(false, [&] { read_backdrop(level); });

        const Json::Range layers = level["layerInstances"].require(JsonKind::array).items();
        for (std::size_t i = layers.size(); i-- > 0;) {
            reading_.attempt([&] { read_layer(layers[i]); });
        }
        for (const AwaitedRules& awaited : awaited_) {
            reading_.within(awaited.context, [&] { read_auto_tiles(level, awaited); });
        }
        const int cell = pending_.empty() ? grid_size : pending_.front().cell;
        map_.projection.cell = {cell, cell};
        map_.size = {ceil_div(map_.pixel_size.width, cell), ceil_div(map_.pixel_size.height, cell)};
        build_tilemaps();
        if (reading_.options().rerun_rules && !reading_.validating()) keep_rules();
    }

private:
    void read_backdrop(Json level) {
        const Json path = level["bgRelPath"];
        if (path.string_or().empty()) return;
        const FileReference reference = definitions_.file(path);
        if (!reading_.find(reference)) {
            // Often a sketch to trace over, which stays out of the repository.
            return reading_.warning(
                "missing-background", at(path),
                "the background picture " + in_quotes(reference.written) + " is missing",
                "restore it, or remove it from the level");
        }
        const std::shared_ptr<const Image> image = reading_.load_image(reference);
        if (!image) return;
        Backdrop& backdrop = map_.backdrop;
        backdrop.image = Sprite(image);
        backdrop.repeat = level["bgPos"].string_or() == "Repeat";
        if (backdrop.repeat) {
            const Size slack{map_.pixel_size.width - image->width(),
                             map_.pixel_size.height - image->height()};
            backdrop.position = {slack.width * level["bgPivotX"].number_or(0, 0, 1),
                                 slack.height * level["bgPivotY"].number_or(0, 0, 1)};
        } else if (const Json place = level["__bgPos"]) {
            crop_backdrop(place, image);
        }
    }

    /// The crop has fractions; the whole pixels nearest to it are scaled to the same size.
    void crop_backdrop(Json place, const std::shared_ptr<const Image>& image) {
        const Json::Range crop = place["cropRect"].items(4);
        const auto number = [&](std::size_t i) {
            return crop[i].as_number(-largest_length, largest_length);
        };
        const Rect source = Rect{snap(number(0) + 0.5), snap(number(1) + 0.5),
                                 snap(number(2) + 0.5), snap(number(3) + 0.5)}
                                .intersected(image->bounds());
        if (source.empty()) {
            map_.backdrop = {};
            return;
        }
        const Vec2 scale = place["scale"].as_vec2();
        map_.backdrop = {Sprite(image, source),
                         place["topLeftPx"].as_vec2(),
                         {scale.x * number(2) / source.width, scale.y * number(3) / source.height}};
    }

    void read_layer(Json json) {
        const std::size_t index = map_.layers.size();
        MapLayer& layer = map_.layers.emplace_back();
        layer.line = json.line();
        layer.name = json["__identifier"].as_string();
        context_ = fmt::format("level {}, layer {}", in_quotes(map_.name), in_quotes(layer.name));
        reading_.within(context_, [&] {
            enum Type : std::uint8_t { entities, int_grid, tiles, auto_layer };
            const auto type =
                json["__type"].as_choice({"Entities", "IntGrid", "Tiles", "AutoLayer"});
            const Json definition = definitions_.layer(json["layerDefUid"]);
            read_looks(json, definition, layer);
            if (type == entities) layer.kind = LayerKind::objects;
            is_shown_ = reading_.showing().layer(layer) &&
                        (type != entities || reading_.showing().entities);
            reading_.attempt_part(is_shown_, [&] {
                if (type == entities) return read_entities(json, layer);
                const int cell = json["__gridSize"].as_int(1, 1 << 16);
                const Size size{length_of(json["__cWid"]), length_of(json["__cHei"])};
                reading_.charge_cells(size.area(), at(json["__cWid"]));
                read_tiles(json, type != tiles, definition, {index, cell, Rect::at({}, size)});
                if (type == int_grid) layer.int_grid = read_int_grid(json, definition, cell, size);
            });
        });
    }

    static void read_looks(Json json, Json definition, MapLayer& layer) {
        layer.id = json["layerDefUid"].as_int();
        layer.iid = text_of(json["iid"]);
        layer.visible = json["visible"].bool_or(true);
        layer.paint.opacity = opacity_of(json["__opacity"]);
        layer.offset =
            to_vec2({offset_of(json["__pxTotalOffsetX"]), offset_of(json["__pxTotalOffsetY"])});
        layer.parallax = {1 - definition["parallaxFactorX"].number_or(0, -100, 100),
                          1 - definition["parallaxFactorY"].number_or(0, -100, 100)};
        if (definition["parallaxScaling"].bool_or(true)) {
            layer.parallax_scale = std::max(0.01, layer.parallax.x);
        }
    }

    /// Null if it has no picture.
    const AtlasEntry* use_atlas(Json uid, bool has_tiles = true) {
        const AtlasEntry& atlas = definitions_.atlas(uid, is_shown_ && has_tiles);
        if (!atlas.tileset.sheet) return nullptr;
        if (atlases_.emplace(atlas.uid, &atlas).second && !atlas.image_file.empty())
            reading_.add_dependency(atlas.image_file);
        return &atlas;
    }

    void read_tiles(Json json, bool is_auto, Json definition, PendingCells pending) {
        const Json tiles = json[is_auto ? "autoLayerTiles" : "gridTiles"];
        const bool reruns = is_auto && reading_.options().rerun_rules;
        const bool has_tiles = !(reruns ? definition["autoRuleGroups"] : tiles).items().empty();
        const Json uid = json["__tilesetDefUid"];
        const AtlasEntry* atlas = uid ? use_atlas(uid, has_tiles) : nullptr;
        if (atlas != nullptr) {
            const LayerGrid grid{
                pending.cell,
                {definition["tilePivotX"].number_or(0, 0, 1),
                 definition["tilePivotY"].number_or(0, 0, 1)},
                map_.pixel_bounds().moved(-snap(map_.layers[pending.layer].offset))};
            if (reruns) {
                awaited_.push_back({json, atlas, grid, pending_.size(), context_, is_shown_});
            } else {
                pending.cells = read_layer_tiles(tiles, *atlas, grid, stacks_, reading_);
            }
        } else if (!tiles.items().empty() && (!uid || !definitions_.atlas(uid).json["relPath"])) {
            reading_.warning(
                "no-tileset-image", at(tiles),
                "these tiles are not drawn, since their tileset has no image file",
                "choose a tileset with an image; the editor's own icons are not part of a project");
        }
        pending_.push_back(std::move(pending));
    }

    /// A layer whose rules cannot be run keeps the tiles that were saved.
    void read_auto_tiles(Json level, const AwaitedRules& awaited) {
        PendingCells& pending = pending_[awaited.pending];
        const Json saved = awaited.json["autoLayerTiles"];
        std::optional<std::vector<FilledCell>> fresh;
        reading_.attempt_part(awaited.is_shown, [&] { fresh = run_layer_rules(level, awaited); });
        if (fresh && !reading_.validating()) {
            pending.cells = std::move(*fresh);
            return;
        }
        reading_.attempt_part(awaited.is_shown, [&] {
            pending.cells =
                read_layer_tiles(saved, *awaited.atlas, awaited.grid, stacks_, reading_);
        });
        if (!fresh) return;
        const std::vector<Point> stale = differing_cells(pending.cells, *fresh);
        if (stale.empty()) return;
        reading_.warning("stale-tiles", at(saved),
                         fmt::format("the saved tiles are not what the rules give, in {} of the "
                                     "cells, first at ({}, {})",
                                     stale.size(), stale.front().x, stale.front().y),
                         "have LDtk apply the layer's rules again and save, or draw the project "
                         "with --rerun-rules");
    }

    std::vector<FilledCell> run_layer_rules(Json level, const AwaitedRules& awaited) {
        PendingCells& pending = pending_[awaited.pending];
        const Json definition = definitions_.layer(awaited.json["layerDefUid"]);
        const MapLayer* source = &map_.layers[pending.layer];
        Json uid = awaited.json["layerDefUid"];
        if (awaited.json["__type"].as_string() == "AutoLayer") {
            uid = definition["autoSourceLayerDefUid"];
            if (!uid) return {};  // The editor runs no rules either.
            rules_.budget().spend_steps(std::ssize(map_.layers));
            const auto found = std::ranges::find(map_.layers, uid.as_int(), &MapLayer::id);
            source = found != map_.layers.end() ? &*found : nullptr;
        }
        if (source == nullptr || !source->int_grid) {
            uid.fail("unsupported-rule", "the level has no IntGrid for this layer's rules to read",
                     "choose the layer's source again in LDtk");
        }
        const TileGrid& values = source->int_grid->cells;
        RuleLayer rules = rules_.layer_rules(
            {level, awaited.json, definition, definitions_.layer(uid)}, *awaited.atlas,
            {.grid = awaited.grid, .anchors = pending.bounds, .source_bounds = values.area});
        RuleOutput output = run_rules(rules, values, rules.covered(), stacks_, rules_.budget());
        pending.bounds = pending.bounds.united(rules.covered());
        ruled_.push_back({std::move(rules), pending.layer,
                          static_cast<std::size_t>(source - map_.layers.data())});
        return std::move(output.cells);
    }

    void keep_rules() {
        map_.auto_layers =
            std::make_shared<AutoLayers>(AutoLayers{std::move(stacks_), reading_.limits()});
        for (MapLayer& layer : map_.layers) {
            if (layer.tiles) map_.auto_layers->tilemaps.push_back(layer.tiles);
            if (layer.int_grid) layer.int_grid->tiles = collision_cells(layer);
        }
        for (auto& [rules, layer, source] : ruled_) {
            map_.auto_layers->layers.push_back(
                {std::move(rules), map_.layers[layer].tiles, map_.layers[source].int_grid->tiles});
        }
    }

    IntGrid read_int_grid(Json json, Json definition, int cell, Size size) {
        const Json numbers = json["intGridCsv"].require(JsonKind::array);
        IntGrid grid{{cell, cell}, {Rect::at({}, size), numbers.as_uint32s()}};
        if (std::ssize(grid.cells.tiles) != size.area()) {
            numbers.fail("wrong-cell-count",
                         fmt::format("there are {} values for {} x {} cells",
                                     grid.cells.tiles.size(), size.width, size.height),
                         "give one value a cell, row by row");
        }
        std::set<std::uint32_t> known{0};
        for (const Json value : definition["intGridValues"].items()) {
            grid.values.push_back({static_cast<std::uint32_t>(value["value"].as_int(0)),
                                   text_of(value["identifier"]),
                                   color_of(value["color"], reading_).value_or(white)});
            known.insert(grid.values.back().value);
        }
        for (std::size_t i = 0; i < grid.cells.tiles.size() && reading_.validating(); ++i) {
            if (!known.insert(grid.cells.tiles[i]).second) continue;
            reading_.error(
                "unknown-tile", at(numbers.items()[i]),
                fmt::format("cell ({}, {}) has the value {}, which the layer does not define",
                            i % size.width, i / size.width, grid.cells.tiles[i]),
                "define the value in LDtk, or paint the cell again");
        }
        return grid;
    }

    void read_entities(Json json, MapLayer& layer) {
        layer.draw_order = DrawOrder::index;
        for (const Json entity : json["entityInstances"].items()) {
            reading_.attempt([&] {
                reading_.within(
                    context_ + ", entity " + in_quotes(entity["__identifier"].as_string()),
                    [&] { layer.objects.push_back(read_entity(entity)); });
            });
        }
    }

    MapObject read_entity(Json json) {
        const Json definition = definitions_.entity(json["defUid"]);
        const auto side = [&](std::string_view key) {
            return length_of(json[key] ? json[key] : definition[key]);
        };
        MapObject entity{
            .id = ++entity_count_,
            .iid = text_of(json["iid"]),
            .name = text_of(json["__identifier"]),
            .class_name = text_of(json["__identifier"]),
            .position = to_vec2(point_of(json["px"])),
            .size = to_vec2({side("width"), side("height")}),
            .anchor = json["__pivot"] ? json["__pivot"].as_vec2() : Vec2{},
            .color = color_of(json["__smartColor"] ? json["__smartColor"] : definition["color"],
                              reading_),
            .properties = read_fields(json, definitions_, reading_),
            .line = json.line()};
        entity.anchor = {std::clamp(entity.anchor.x, -8.0, 8.0),
                         std::clamp(entity.anchor.y, -8.0, 8.0)};
        for (const Json tag : json["__tags"].items()) entity.tags.push_back(text_of(tag));
        if (definition["renderMode"].string_or() == "Ellipse") entity.shape = ObjectShape::ellipse;

        const Json tile = json["__tile"];
        const Atlas* atlas = tile ? use_atlas(tile["tilesetUid"]) : nullptr;
        if (atlas == nullptr) return entity;
        const Rect source = tile_rect_of(tile).intersected(atlas->image->bounds());
        if (source.empty()) {
            reading_.fault("unknown-tile", at(tile),
                           "the entity's tile is outside its tileset's image",
                           "choose its tile again in LDtk");
            return entity;
        }
        entity.shape = ObjectShape::tile;
        entity.opacity = opacity_of(definition["tileOpacity"]) / 255.0;
        entity.tile = entity_picture(entity, definition, *atlas, source, stacks_, reading_);
        return entity;
    }

    void build_tilemaps() {
        for (const auto& [uid, atlas] : atlases_) map_.tilesets.push_back(atlas->tileset);
        if (std::optional<Tileset> made = stacks_.take_new())
            map_.tilesets.push_back(std::move(*made));
        std::ranges::stable_sort(map_.tilesets, {}, &Tileset::first_id);
        std::erase_if(map_.tilesets,
                      [](const Tileset& tileset) { return tileset.sheet->index_end() == 0; });
        std::vector<SheetSlot> sheets;
        for (const Tileset& tileset : map_.tilesets)
            sheets.push_back({tileset.sheet, tileset.first_id});
        for (auto& [layer, cell, bounds, cells] : pending_) {
            for (const FilledCell& filled : cells)
                bounds = bounds.united(Rect::at(filled.position, {1, 1}));
            const auto tiles = std::make_shared<Tilemap>(sheets, bounds, Projection{{cell, cell}});
            for (const auto& [position, tile] : cells) tiles->set(position, tile);
            map_.layers[layer].tiles = tiles;
        }
        for (MapLayer& layer : map_.layers) {
            if (layer.kind != LayerKind::tiles || layer.tiles || reading_.validating()) continue;
            layer.tiles =
                std::make_shared<Tilemap>(sheets, Rect::at({}, map_.size), map_.projection);
        }
    }

    Definitions& definitions_;
    RuleBook& rules_;
    Reading& reading_;
    Map& map_;
    Stacks stacks_;
    std::map<int, const Atlas*> atlases_;
    std::vector<PendingCells> pending_;
    std::vector<AwaitedRules> awaited_;
    std::vector<RuledLayer> ruled_;
    std::string context_;
    bool is_shown_ = true;  ///< Of the layer that is being read.
    int entity_count_ = 0;
};

}  // namespace

void read_level(Json level, int grid_size, Definitions& definitions, RuleBook& rules,
                Reading& reading, Map& map) {
    LevelReader(definitions, rules, reading, map).read(level, grid_size);
}

}  // namespace rastile::ldtk
