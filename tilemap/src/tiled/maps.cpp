#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "core/number.hpp"
#include "core/spelling.hpp"
#include "raster/blend_mode_names.hpp"
#include "stand_ins.hpp"
#include "tiled/reader.hpp"
#include "tilemap/cell_lines.hpp"

namespace rastile::tiled {
namespace {

/// What the groups around a layer add up to.
struct Inherited {
    std::vector<std::string> groups;
    Vec2 offset;
    Vec2 parallax{1, 1};
    double opacity = 1;
    Color tint = white;
    bool visible = true;
};

Color multiplied(Color a, Color b) {
    const auto times = [](std::uint8_t x, std::uint8_t y) {
        return static_cast<std::uint8_t>(mul255(x, y));
    };
    return {times(a.r, b.r), times(a.g, b.g), times(a.b, b.b), times(a.a, b.a)};
}

Vec2 within_coordinates(Vec2 vector) {
    return {std::clamp<double>(vector.x, -max_coordinate, max_coordinate),
            std::clamp<double>(vector.y, -max_coordinate, max_coordinate)};
}

Inherited combined(Inherited all, const Node& node, Reading& reading) {
    all.offset =
        within_coordinates(all.offset + Vec2{node.number("offsetx"), node.number("offsety")});
    all.parallax = within_coordinates({all.parallax.x * node.number("parallaxx", 1),
                                       all.parallax.y * node.number("parallaxy", 1)});
    all.opacity *= std::clamp(node.number("opacity", 1), 0.0, 1.0);
    all.tint = multiplied(all.tint, node.color("tintcolor", reading).value_or(white));
    all.visible = node.flag("visible", true) && all.visible;
    return all;
}

Projection read_projection(const Node& root, Size size) {
    root.require("orientation").require("tilewidth").require("tileheight");
    const Projection projection{
        .cell = {root.strict_integer("tilewidth"), root.strict_integer("tileheight")},
        .orientation = static_cast<Orientation>(root.strict_choice(
            "orientation", {"orthogonal", "isometric", "staggered", "hexagonal", "oblique"})),
        .order = root.choice<RenderOrder>("renderorder",
                                          {"right-down", "right-up", "left-down", "left-up"}),
        .isometric_rows = root.text("orientation") == "isometric" ? size.height : 1,
        .stagger_axis =
            root.choice("staggeraxis", {"y", "x"}) == 0 ? StaggerAxis::y : StaggerAxis::x,
        .stagger_index = root.choice<StaggerIndex>("staggerindex", {"odd", "even"}),
        .hex_side = root.integer("hexsidelength"),
        .skew = {root.integer("skewx"), root.integer("skewy")}};
    projection.check();
    return projection;
}

void check_format_version(const Node& root, Reading& reading) {
    // Before 1.6, JSON has a number here.
    if (const auto& json = root.json(); json && !(*json)["version"].is(JsonKind::string)) return;
    const std::string_view version = root.text("version");
    const std::size_t dot = version.find('.');
    const double major = parse_number(version.substr(0, dot)).value_or(1);
    const double minor =
        dot == version.npos ? 0 : parse_number(version.substr(dot + 1)).value_or(0);
    // Tiled's daily builds once wrote their date here.
    const bool is_date = major >= 2000;
    if (major < 1 || (major == 1 && minor < 13) || is_date) return;
    reading.warning("newer-format", root.at("version"),
                    fmt::format("the map is in format {}; what came after 1.12 is not drawn",
                                in_quotes(version)),
                    "use a newer rastile, or compare the picture with the editor's");
}

std::string_view layer_type(const Node& node) {
    if (node.json()) return node.text("type");
    const std::string_view name = node.xml().name();
    return name == "layer" ? "tilelayer" : name;
}

std::vector<Node> layer_nodes(const Node& parent) {
    if (parent.json()) return parent.children("", "layers");
    std::vector<Node> nodes;
    for (const pugi::xml_node element : parent.xml()) {
        const std::string_view name = element.name();
        if (name == "layer" || name == "objectgroup" || name == "imagelayer" || name == "group") {
            nodes.emplace_back(parent.document(), element);
        }
    }
    return nodes;
}

}  // namespace

/// Reads one map, but for its cells, which it leaves with the `Reader`.
class MapReader {
public:
    MapReader(Reader& reader, std::shared_ptr<const Document> document, Map& map, std::size_t place)
        : reader_(reader),
          reading_(reader.reading_),
          document_(std::move(document)),
          map_(map),
          place_(place) {}

    [[nodiscard]] bool has_grid() const noexcept { return has_grid_; }

    void read() {
        const Node root = document_->root();
        root.expect_elements({"tileset", "layer", "objectgroup", "imagelayer", "group",
                              "properties", "editorsettings"},
                             reading_);
        check_format_version(root, reading_);
        has_grid_ = reading_.attempt([&] { read_grid(root); }, root.at());
        reading_.attempt([&] { read_attributes(root); });
        tilesets_ =
            std::make_shared<TilesetUses>(reader_.read_tileset_uses(root, map_.projection.cell));
        for (const TilesetUse& use : *tilesets_) {
            add_tileset(use.loaded, use.first_id, use.node).line = use.node.line();
            if (use.loaded->tileset.sheet)
                slots_.push_back({use.loaded->tileset.sheet, use.first_id});
        }
        read_layers(root, {});
        if (needs_marker_) marker_tileset(map_);
        if (!reading_.validating()) return;
        check_counter(root, "nextlayerid", highest_layer_id_);
        check_counter(root, "nextobjectid", highest_object_id_);
    }

private:
    void read_grid(const Node& root) {
        const bool infinite = root.flag("infinite");
        if (!infinite) root.require("width").require("height");
        const Size size{root.strict_integer("width", 0, 0, INT_MAX),
                        root.strict_integer("height", 0, 0, INT_MAX)};
        if (!infinite) reading_.check_cells(size.area(), root.at("width"));
        const Projection projection = read_projection(root, size);
        check_coordinate_range(Rect::at({}, size), projection, root);
        map_.infinite = infinite;
        map_.size = size;
        map_.projection = projection;
    }

    void read_attributes(const Node& root) {
        map_.line = root.line();
        map_.class_name = root.text("class");
        map_.background = root.color("backgroundcolor", reading_);
        map_.parallax_origin = {root.number("parallaxoriginx"), root.number("parallaxoriginy")};
        map_.properties = reader_.properties_.read_with_defaults(root, {map_.class_name, "map"});
    }

    void check_counter(const Node& root, const char* field, int highest) {
        const int next = root.integer(field, 0, 0, INT_MAX);
        if (!root.has(field) || next > highest) return;
        reading_.warning(
            "stale-next-id", root.at(field),
            fmt::format("{} is {}, but the id {} is in use", in_quotes(field), next, highest),
            fmt::format("set it to {}, or Tiled will give out an id twice",
                        std::int64_t{highest} + 1));
    }

    Tileset& add_tileset(const std::shared_ptr<const LoadedTileset>& loaded, std::uint32_t first_id,
                         const Node& node) {
        reading_.charge_bytes(memory_of(loaded->tileset), node.at());
        first_ids_[loaded.get()] = first_id;
        const std::shared_ptr<const Sheet>& sheet = loaded->tileset.sheet;
        free_id_ = std::max(free_id_, first_id + (sheet ? sheet->index_end() : 0) + 1);
        Tileset& tileset = map_.tilesets.emplace_back(loaded->tileset);
        tileset.first_id = first_id;
        return tileset;
    }

    void read_layers(const Node& parent, const Inherited& inherited) {
        reading_.check_depth(static_cast<int>(inherited.groups.size()), parent.at());
        std::int64_t path_bytes = 0;
        for (const std::string& name : inherited.groups) path_bytes += 32 + std::ssize(name);
        for (const Node& node : layer_nodes(parent)) {
            reading_.charge_bytes(path_bytes + std::int64_t{sizeof(MapLayer)}, node.at());
            const std::string context = "layer " + in_quotes(node.text("name"));
            reading_.within(context, [&] {
                const int id = node.integer("id", 0, 0, INT_MAX);
                highest_layer_id_ = std::max(highest_layer_id_, id);
                read_layer(node, id, combined(inherited, node, reading_), context);
            });
        }
    }

    void read_layer(const Node& node, int id, Inherited all, const std::string& context) {
        MapLayer layer{.id = id, .name = std::string(node.text("name"))};
        layer.class_name = node.text("class");
        layer.line = node.line();
        layer.properties =
            reader_.properties_.read_with_defaults(node, {layer.class_name, "layer"});
        const std::string_view type = layer_type(node);
        if (type == "group") {
            node.expect_elements({"layer", "objectgroup", "imagelayer", "group", "properties"},
                                 reading_);
            map_.groups.push_back(
                {id, layer.name, layer.class_name, std::move(layer.properties), layer.line});
            all.groups.push_back(layer.name);
            return read_layers(node, all);
        }
        layer.groups = std::move(all.groups);
        layer.offset = all.offset;
        layer.parallax = all.parallax;
        layer.visible = all.visible;
        layer.paint = {all.tint, static_cast<std::uint8_t>(snap(all.opacity * 255 + 0.5)),
                       read_blend_mode(node), TintRule::tiled};
        constexpr std::array kinds{LayerKind::tiles, LayerKind::objects, LayerKind::image};
        layer.kind =
            kinds.at(node.json() ? node.require("type").strict_choice(
                                       "type", {"tilelayer", "objectgroup", "imagelayer", "group"})
                     : type == "tilelayer"   ? 0
                     : type == "objectgroup" ? 1
                                             : 2);
        MapLayer& added = map_.layers.emplace_back(std::move(layer));
        reading_.attempt_part(reading_.showing().layer(added), [&] {
            switch (added.kind) {
                case LayerKind::tiles: return read_tiles(node, added, context);
                case LayerKind::objects: return read_objects(node, added, context);
                case LayerKind::image: return read_picture(node, added);
            }
        });
        if (added.kind == LayerKind::tiles && !added.tiles && !reading_.validating()) {
            added.tiles =
                std::make_shared<Tilemap>(slots_, Rect::at({}, map_.size), map_.projection);
        }
    }

    static BlendMode read_blend_mode(const Node& node) {
        constexpr auto known_to_tiled = static_cast<std::size_t>(BlendMode::subtract);
        return node.choice<BlendMode>("mode", std::span(blend_mode_names).first(known_to_tiled));
    }

    void read_tiles(const Node& node, MapLayer& layer, const std::string& context) {
        node.expect_elements({"data", "properties"}, reading_);
        if (!has_grid_) return;
        reading_.charge_bytes(1024 + std::ssize(slots_) * std::int64_t{sizeof(SheetSlot)},
                              node.at());
        PendingLayer pending = prepare_tile_layer(node, map_, slots_, reading_);
        pending.document = document_;
        pending.tilesets = tilesets_;
        pending.context = context;
        pending.map = place_;
        pending.layer = map_.layers.size() - 1;
        layer.tiles = pending.tiles;
        reader_.pending_.push_back(std::move(pending));
    }

    void read_picture(const Node& node, MapLayer& layer) {
        node.expect_elements({"image", "properties"}, reading_);
        layer.repeat_x = node.flag("repeatx");
        layer.repeat_y = node.flag("repeaty");
        if (node.number("offsetx") == 0 && node.number("offsety") == 0) {
            layer.offset =
                within_coordinates(layer.offset + Vec2{node.number("x"), node.number("y")});
        }
        if (!has_image(node)) return;
        std::vector<std::filesystem::path> files;
        const NamedImage named = reader_.read_image(node, files);
        const Locator where = [&] { return named.where; };
        const auto decode = [&] {
            reading_.charge_image(named.image, where);
            layer.image = Sprite(named.image->whole());
        };
        if (named.image && reading_.attempt_image(named.written, where, decode)) return;
        if (reading_.validating()) return;
        // It has the image's size, which frames the picture.
        const Size size = named.declared.empty() ? map_.projection.cell : named.declared;
        reading_.charge_bytes(size.area() * std::int64_t{sizeof(Pixel)}, where);
        layer.image = Sprite(marker_image(size));
    }

    void read_objects(const Node& node, MapLayer& layer, const std::string& context) {
        node.expect_elements({"object", "properties"}, reading_);
        reader_.failed_templates_of_layer_.clear();
        layer.draw_order = node.choice<DrawOrder>("draworder", {"topdown", "index"});
        layer.color = node.color("color", reading_);
        const std::vector<Node> nodes = node.children("object", "objects");
        reading_.charge_bytes(std::ssize(nodes) * std::int64_t{sizeof(MapObject)}, node.at());
        layer.objects.reserve(nodes.size());
        for (const Node& object : nodes) {
            reading_.attempt([&] {
                const int id = object.integer("id", 0, 0, INT_MAX);
                highest_object_id_ = std::max(highest_object_id_, id);
                reading_.within(id != 0 ? fmt::format("{}, object {}", context, id) : context,
                                [&] { read_object(object, layer); });
            });
        }
    }

    void read_object(const Node& node, MapLayer& layer) {
        ObjectDraft draft = reader_.read_object(node, *tilesets_);
        reader_.finish_object(draft, node);
        if (draft.tileset) {
            assign_gid(draft, node);
        } else if (draft.lacks_picture && !reading_.validating()) {
            mark(draft.object);
        }
        layer.objects.push_back(std::move(draft.object));
    }

    void mark(MapObject& object) {
        needs_marker_ = true;
        object.shape = ObjectShape::tile;
        object.tile = marker_tile;
        object.anchor = {map_.projection.orientation == Orientation::isometric ? 0.5 : 0, 1};
        if (object.size.x == 0) object.size.x = map_.projection.cell.width;
        if (object.size.y == 0) object.size.y = map_.projection.cell.height;
    }

    /// Turns the index of the object's tile into an id of this map.
    void assign_gid(ObjectDraft& draft, const Node& node) {
        // A template can bring a tileset that the map does not list.
        if (!first_ids_.contains(draft.tileset.get())) add_tileset(draft.tileset, free_id_, node);
        const std::uint32_t first_id = first_ids_[draft.tileset.get()];
        if (first_id > max_tile_id - tile_id(draft.object.tile)) {
            node.fail(nullptr, "unknown-tile", "no gid is free for the template's tile",
                      "open the map in Tiled and save it, which numbers the tilesets anew");
        }
        draft.object.tile += first_id;
        const bool is_isometric = map_.projection.orientation == Orientation::isometric;
        draft.object.anchor =
            draft.tileset->tileset.object_anchor.value_or(Vec2{is_isometric ? 0.5 : 0, 1});
    }

    Reader& reader_;
    Reading& reading_;
    std::shared_ptr<const Document> document_;
    Map& map_;
    std::size_t place_;  ///< Of the map in its world.
    bool has_grid_ = false;
    bool needs_marker_ = false;
    std::shared_ptr<const TilesetUses> tilesets_;
    std::vector<SheetSlot> slots_;
    std::map<const LoadedTileset*, std::uint32_t> first_ids_;
    std::uint32_t free_id_ = 1;
    int highest_layer_id_ = 0;
    int highest_object_id_ = 0;
};

bool Reader::read_map(const std::shared_ptr<const Document>& document, World& world) {
    Map map{.file = document->source().file()};
    map.name = map.file.stem().string();
    map.projection.cell = {1, 1};
    reading_.begin_map();
    templates_of_map_.clear();
    MapReader reader(*this, document, map, world.maps.size());
    reading_.attempt([&] { reader.read(); });
    if (!reader.has_grid() && !reading_.validating()) return false;
    map.dependencies = reading_.map_dependencies();
    world.maps.push_back(std::move(map));
    return true;
}

}  // namespace rastile::tiled
