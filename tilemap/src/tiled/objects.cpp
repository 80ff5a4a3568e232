#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/number.hpp"
#include "core/spelling.hpp"
#include "tiled/reader.hpp"

namespace rastile::tiled {
namespace {

std::optional<double> parse_coordinate(std::string_view text) {
    const std::optional<double> value = parse_number(text);
    return value && std::abs(*value) <= max_coordinate ? value : std::nullopt;
}

std::vector<Vec2> read_points(const Node& object, const char* shape) {
    std::vector<Vec2> points;
    if (object.json()) {
        for (const Node& point : object.children("", shape)) {
            points.push_back({point.number("x"), point.number("y")});
        }
        return points;
    }
    const Node list(object.document(), object.xml().child(shape));
    for (std::string_view rest = list.text("points"); !rest.empty();) {
        const std::string_view pair = rest.substr(0, rest.find(' '));
        rest.remove_prefix(std::min(pair.size() + 1, rest.size()));
        if (pair.empty()) continue;
        const std::size_t comma = pair.find(',');
        const std::optional<double> x = parse_coordinate(pair.substr(0, comma));
        const std::optional<double> y = parse_coordinate(pair.substr(comma + 1));
        if (comma == std::string_view::npos || !x || !y) {
            list.fault("points", "bad-value", in_quotes(pair) + " is not a point",
                       "write each as x,y with a space between points");
            continue;
        }
        points.push_back({*x, *y});
    }
    return points;
}

ObjectText read_text(const Node& node, Reading& reading) {
    const std::size_t align = node.choice("halign", {"left", "center", "right", "justify"});
    return {.value = node.json() ? std::string(node.text("text")) : node.content(),
            .font_family = std::string(node.text("fontfamily")),
            .pixel_size = node.integer("pixelsize", 16, 1),
            .color = node.color("color", reading).value_or(black),
            .align = static_cast<Align>(align % 3),
            .vertical_align = node.choice<Align>("valign", {"top", "center", "bottom"}),
            .wrap = node.flag("wrap"),
            .bold = node.flag("bold"),
            .italic = node.flag("italic"),
            .underline = node.flag("underline"),
            .strikeout = node.flag("strikeout")};
}

/// Leaves the template's shape if the node states none.
void read_shape(const Node& node, MapObject& object, Reading& reading) {
    const auto is_marked = [&](const char* name) {
        return node.json() ? node.flag(name) : node.child(name).has_value();
    };
    if (is_marked("ellipse")) object.shape = ObjectShape::ellipse;
    if (is_marked("capsule")) object.shape = ObjectShape::capsule;
    if (is_marked("point")) object.shape = ObjectShape::point;
    for (const ObjectShape shape : {ObjectShape::polygon, ObjectShape::polyline}) {
        const char* const name = shape == ObjectShape::polygon ? "polygon" : "polyline";
        if (!(node.json() ? node.has(name) : node.child(name).has_value())) continue;
        object.shape = shape;
        object.points = read_points(node, name);
    }
    if (const std::optional<Node> text = node.child("text")) {
        object.shape = ObjectShape::text;
        object.text = read_text(*text, reading);
    }
}

void read_object_tile(const Node& node, const TilesetUses& tilesets, ObjectDraft& draft,
                      Reading& reading) {
    const Tile gid = node.gid("gid");
    if (tile_id(gid) == 0) return;
    draft.lacks_picture = !check_gid(tilesets, gid, node.at("gid"), reading);
    if (draft.lacks_picture) return;
    const TilesetUse& owner = *owner_of(tilesets, gid);
    draft.tileset = owner.loaded;
    draft.object.tile = gid - owner.first_id;
    draft.object.shape = ObjectShape::tile;
}

const TileInfo* tile_info_of(const ObjectDraft& draft) {
    if (!draft.tileset) return nullptr;
    const auto& tiles = draft.tileset->tileset.tiles;
    const auto found = tiles.find(tile_id(draft.object.tile));
    return found != tiles.end() ? &found->second : nullptr;
}

}  // namespace

std::int64_t memory_of(const MapObject& object) {
    return static_cast<std::int64_t>(object.name.size() + object.class_name.size() +
                                     object.text.value.size() + object.text.font_family.size() +
                                     object.points.size() * sizeof(Vec2));
}

ObjectDraft Reader::read_template(const Node& root) {
    root.expect_elements({"tileset", "object"}, reading_);
    const TilesetUses tilesets = read_tileset_uses(root, {16, 16});
    const std::optional<Node> object = root.child("object");
    if (!object) {
        root.fail(nullptr, "missing-key", "the template has no object", "save it again from Tiled");
    }
    ObjectDraft draft = read_object(*object, tilesets);
    for (const TilesetUse& use : tilesets) {
        draft.files.insert(draft.files.end(), use.loaded->files.begin(), use.loaded->files.end());
    }
    return draft;
}

const ObjectDraft* Reader::find_template(const Node& instance) {
    // Thousands of objects can name one template, so the key is the path as it is written.
    const FileReference reference = instance.reference("template");
    const std::string key = reference.folder.string() + '\0' + std::string(reference.written);
    const bool is_new = !templates_.contains(key);
    if (is_new) {
        std::optional<ObjectDraft> draft;
        template_errors_[key] = reading_.hold([&] {
            const auto file = reading_.resolve(reference, "template");
            if (!file) return;
            with_document(*file, reference.where, FileKind::tiled_template,
                          [&](const auto& document) {
                              draft = read_template(document->root());
                              draft->stated = std::exchange(draft->object.properties, {});
                              draft->files.push_back(*file);
                          });
        });
        templates_[key] = std::move(draft);
    }
    if (const Diagnostics& held = template_errors_[key];
        !held.empty() && (failed_templates_of_layer_.insert(key).second || is_new)) {
        reading_.settle(held, true);
    }
    const std::optional<ObjectDraft>& known = templates_[key];
    if (!known) return nullptr;
    if (templates_of_map_.insert(&*known).second) {
        for (const auto& file : known->files) reading_.add_dependency(file);
    }
    return &*known;
}

ObjectDraft Reader::read_object(const Node& node, const TilesetUses& tilesets) {
    node.expect_elements(
        {"properties", "ellipse", "capsule", "point", "polygon", "polyline", "text"}, reading_);
    ObjectDraft draft;
    MapObject& object = draft.object;
    const ObjectDraft* base = node.has("template") ? find_template(node) : nullptr;
    if (base != nullptr) {
        reading_.charge_bytes(memory_of(base->object), node.at());
        object = base->object;
        draft.tileset = base->tileset;
    }
    draft.lacks_picture = base != nullptr ? base->lacks_picture : node.has("template");
    object.id = node.integer("id", 0, 0, INT_MAX);
    object.line = node.line();
    object.position = {node.number("x"), node.number("y")};
    if (node.has("name")) object.name = node.text("name");
    if (const auto stated = class_or_type(node); !stated.empty()) object.class_name = stated;
    if (const Vec2 size{node.number("width"), node.number("height")}; size != Vec2{}) {
        object.size = {size.x != 0 ? size.x : object.size.x, size.y != 0 ? size.y : object.size.y};
    }
    object.rotation = node.number("rotation", object.rotation);
    object.opacity = std::clamp(node.number("opacity", object.opacity), 0.0, 1.0);
    object.visible = node.flag("visible", object.visible);
    read_shape(node, object, reading_);
    reading_.attempt_part(object.visible,
                          [&] { read_object_tile(node, tilesets, draft, reading_); });

    const TileInfo* info = tile_info_of(draft);
    const bool has_class_of_tile = object.class_name.empty() && info != nullptr;
    object.properties =
        properties_.read(node, has_class_of_tile ? ClassUse{info->class_name, "tile"}
                                                 : ClassUse{object.class_name, "object"});
    if (base != nullptr) properties_.inherit(object.properties, base->stated, node);
    return draft;
}

void Reader::finish_object(ObjectDraft& draft, const Node& node) {
    MapObject& object = draft.object;
    if (draft.tileset && (object.size.x == 0 || object.size.y == 0)) {
        const Size own =
            SheetArt::of(*draft.tileset->tileset.sheet).place(tile_id(object.tile)).area.size();
        if (object.size.x == 0) object.size.x = own.width;
        if (object.size.y == 0) object.size.y = own.height;
    }
    const char* const class_owner = object.class_name.empty() ? "tile" : "object";
    if (const TileInfo* info = tile_info_of(draft)) {
        reading_.charge_bytes(std::ssize(info->class_name), node.at());
        if (object.class_name.empty()) object.class_name = info->class_name;
        // What the tile itself states comes before the defaults of its class.
        const auto stated_end =
            std::partition_point(info->properties.begin(), info->properties.end(),
                                 [](const Property& one) { return one.line != 0; });
        properties_.inherit(object.properties, {info->properties.begin(), stated_end}, node);
    }
    properties_.inherit_class(object.properties, {object.class_name, class_owner}, node);
}

}  // namespace rastile::tiled
