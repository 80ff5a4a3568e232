#include "diff/field_values.hpp"

#include <fmt/core.h>

#include <cmath>

namespace rastile::golden {
namespace {

std::string words(const std::string& text) {
    return '"' + text + '"';
}

std::string words(bool flag) {
    return flag ? "true" : "false";
}

/// XML keeps six significant digits where JSON keeps them all, and that is no change.
std::string words(double number) {
    if (std::abs(number) >= 1e5) return fmt::format("{:.0f}", number);
    return fmt::format("{:.6g}", number + 0.0);  // Adding 0 makes -0 positive.
}

std::string words(std::int64_t number) {
    return std::to_string(number);
}

std::string words(Vec2 vector) {
    return fmt::format("({}, {})", words(vector.x), words(vector.y));
}

std::string words(Size size) {
    return fmt::format("{} x {}", size.width, size.height);
}

std::string words(Color color) {
    return fmt::format("#{:02x}{:02x}{:02x}{:02x}", color.a, color.r, color.g, color.b);
}

std::string words(std::monostate /*nothing*/) {
    return "null";
}

template <class Value>
std::string words(const std::optional<Value>& value) {
    return value ? words(*value) : "none";
}

std::string words(const Sprite& sprite) {
    if (sprite.empty()) return "none";
    return fmt::format("{} pixels, hash {:016x}", words(sprite.size()), hash_pixels(sprite.view()));
}

/// `names` lists an enum's values in order, with a space between them.
template <class Enum>
std::string enum_word(Enum value, std::string_view names) {
    for (int skip = static_cast<int>(value); skip > 0; --skip)
        names.remove_prefix(names.find(' ') + 1);
    return std::string(names.substr(0, names.find(' ')));
}

void add_property(FieldValues& fields, const Map& map, const Property& property,
                  const std::string& path) {
    // So that a change of type alone is a change.
    const std::string kind = property.kind == PropertyKind::file        ? "the file "
                             : property.kind == PropertyKind::reference ? "the object "
                                                                        : "";
    const auto add = [&]<class Value>(const Value& value) {
        const std::string key = "property " + words(path);
        if constexpr (std::is_same_v<Value, Properties>) {
            const bool list = property.kind == PropertyKind::list;
            fields.emplace_back(key, list ? fmt::format("a list of {}", value.size())
                                          : "a record " + words(property.type));
            for (std::size_t n = 0; n < value.size(); ++n) {
                add_property(fields, map, value[n],
                             list ? fmt::format("{}[{}]", path, n) : path + '.' + value[n].name);
            }
        } else if constexpr (std::is_same_v<Value, double>) {
            const std::string digits = fmt::format("{:.15g}", value);
            fields.emplace_back(key,
                                digits + (digits.find_first_of(".e") == digits.npos ? ".0" : ""));
        } else if constexpr (std::is_same_v<Value, std::string>) {
            const bool is_file = property.kind == PropertyKind::file && !value.empty();
            const std::filesystem::path folder = map.file.parent_path().lexically_normal();
            fields.emplace_back(key, kind + words(is_file ? std::filesystem::path(value)
                                                                .lexically_proximate(folder)
                                                                .generic_string()
                                                          : value));
        } else {
            fields.emplace_back(key, kind + words(value));
        }
    };
    std::visit(add, property.value);
}

FieldValues with_properties(FieldValues fields, const Map& map, const Properties& properties) {
    for (const Property& property : properties) add_property(fields, map, property, property.name);
    return fields;
}

void add_grid_fields(FieldValues& fields, const Projection& grid) {
    fields.emplace_back(
        "orientation",
        enum_word(grid.orientation, "orthogonal isometric staggered hexagonal oblique"));
    fields.emplace_back("cell size", words(grid.cell));
    fields.emplace_back("render order",
                        enum_word(grid.order, "right-down right-up left-down left-up"));
    const bool hexagonal = grid.orientation == Orientation::hexagonal;
    if (hexagonal || grid.orientation == Orientation::staggered) {
        fields.emplace_back("stagger axis", enum_word(grid.stagger_axis, "x y"));
        fields.emplace_back("stagger index", enum_word(grid.stagger_index, "odd even"));
    }
    if (hexagonal) fields.emplace_back("hexagon side", std::to_string(grid.hex_side));
    if (grid.orientation == Orientation::oblique)
        fields.emplace_back("skew", words(to_vec2(grid.skew)));
}

std::string text_style_words(const ObjectText& text) {
    return fmt::format("{} {}px {} {}/{}{}{}{}{}{}", words(text.font_family), text.pixel_size,
                       words(text.color), enum_word(text.align, "left center right"),
                       enum_word(text.vertical_align, "top center bottom"),
                       text.wrap ? " wrap" : "", text.bold ? " bold" : "",
                       text.italic ? " italic" : "", text.underline ? " underline" : "",
                       text.strikeout ? " strikeout" : "");
}

}  // namespace

FieldValues field_values_of(const Map& map) {
    FieldValues fields{{"class", words(map.class_name)},
                       {"position", words(to_vec2(map.position))},
                       {"size", words(map.editor == Editor::ldtk ? map.pixel_size : map.size)},
                       {"infinite", words(map.infinite)},
                       {"background", words(map.background)},
                       {"background picture", words(map.backdrop.image)},
                       {"background position", words(map.backdrop.position)},
                       {"background scale", words(map.backdrop.scale)},
                       {"depth", std::to_string(map.depth)}};
    // A level's follows from its size.
    if (map.editor == Editor::tiled)
        fields.emplace_back("parallax origin", words(map.parallax_origin));
    add_grid_fields(fields, map.projection);
    return with_properties(std::move(fields), map, map.properties);
}

FieldValues field_values_of(const Map& map, const MapLayer& layer) {
    return with_properties({{"class", words(layer.class_name)},
                            {"visible", words(layer.visible)},
                            {"opacity", fmt::format("{:.3g}", layer.paint.opacity / 255.0)},
                            {"tint", words(layer.paint.tint)},
                            {"blend mode", std::string(to_string(layer.paint.blend))},
                            {"offset", words(layer.offset)},
                            {"parallax", words(layer.parallax)},
                            {"draw order", enum_word(layer.draw_order, "topdown index")},
                            {"color", words(layer.color)},
                            {"image", words(layer.image)},
                            {"repeat x", words(layer.repeat_x)},
                            {"repeat y", words(layer.repeat_y)}},
                           map, layer.properties);
}

FieldValues field_values_of(const Map& map, const LayerGroup& group) {
    return with_properties({{"name", words(group.name)}, {"class", words(group.class_name)}}, map,
                           group.properties);
}

FieldValues field_values_of(const Map& map, const MapObject& object) {
    FieldValues fields{
        {"name", words(object.name)},
        {"class", words(object.class_name)},
        {"shape",
         enum_word(object.shape, "rectangle ellipse capsule point polygon polyline text tile")},
        {"position", words(object.position)},
        {"size", words(object.size)},
        {"rotation", words(object.rotation)},
        {"opacity", words(object.opacity)},
        {"visible", words(object.visible)}};
    std::string points;
    for (const Vec2 point : object.points) points += (points.empty() ? "" : " ") + words(point);
    if (!points.empty()) fields.emplace_back("points", points);
    if (object.shape == ObjectShape::text) {
        fields.emplace_back("text", words(object.text.value));
        fields.emplace_back("text style", text_style_words(object.text));
    }
    return with_properties(std::move(fields), map, object.properties);
}

FieldValues field_values_of(const Map& map, const Tileset& tileset) {
    return with_properties({{"name", words(tileset.sheet->name())},
                            {"class", words(tileset.class_name)},
                            {"tile size", words(tileset.sheet->tile_size())},
                            {"offset", words(to_vec2(tileset.sheet->offset()))},
                            {"fit", enum_word(tileset.sheet->fit(), "natural stretch contain")},
                            {"keeps aspect", words(tileset.keeps_aspect)},
                            {"object anchor", words(tileset.object_anchor)}},
                           map, tileset.properties);
}

FieldValues field_values_of(const Map& map, const Tileset& tileset, std::uint32_t index) {
    if (tileset.sheet->parts(index).empty()) return {};
    FieldValues fields{{"image", words(tileset.sheet->sprite(index))}};
    std::string frames;
    for (const TileFrame& frame : tileset.sheet->animation(index)) {
        frames += fmt::format("{}tile {} for {} ms", frames.empty() ? "" : ", ", frame.index,
                              frame.duration_ms);
    }
    if (!frames.empty()) fields.emplace_back("animation", frames);
    const auto found = tileset.tiles.find(index);
    if (found == tileset.tiles.end()) return fields;
    const TileInfo& info = found->second;
    if (!info.class_name.empty()) fields.emplace_back("class", words(info.class_name));
    for (std::size_t n = 0; n < info.shapes.size(); ++n) {
        for (const auto& [field, value] : field_values_of(map, info.shapes[n])) {
            fields.emplace_back(fmt::format("shape {} {}", n + 1, field), value);
        }
    }
    return with_properties(std::move(fields), map, info.properties);
}

}  // namespace rastile::golden
