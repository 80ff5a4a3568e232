#include "scene_file/effect_fields.hpp"

#include <rastile/runtime/effect_tables.hpp>

#include <utility>

#include "scene/effects/checks.hpp"
#include "scene_file/fields.hpp"
#include "scene_file/line_tables.hpp"

namespace rastile {
namespace {

struct EffectInput {
    Json value;
    Size frame;
    FilmAssets& assets;
};

struct EffectField {
    std::string_view key;
    EffectChange (*read)(const EffectInput&);
};

/// Sets `Member` to what `Read` gives, or for a null, to its default.
template <auto Member, auto Read>
EffectChange fixed_effect(const EffectInput& input) {
    auto value = Effects{}.*Member;
    if (input.value) value = Read(input);
    return {[value](Effects& effects, int) { effects.*Member = value; }};
}

/// The same, where `Read` gives a change that may move.
template <auto Member, auto Read>
EffectChange moving_effect(const EffectInput& input) {
    if (input.value) return Read(input);
    return {[](Effects& effects, int) { effects.*Member = Effects{}.*Member; }};
}

int whole_effect(const EffectInput& input) {
    return input.value.as_int();
}

Color color_effect(const EffectInput& input) {
    return read_color(input.value);
}

Palette palette_at(Json value, FilmAssets& assets) {
    return value.is(JsonKind::string) ? assets.palette(value) : read_list(value, read_color);
}

Palette palette_effect(const EffectInput& input) {
    return palette_at(input.value, input.assets);
}

std::vector<Palette> palettes_effect(const EffectInput& input) {
    return read_list(input.value, [&](Json item) { return palette_at(item, input.assets); });
}

std::vector<PaletteCycle> cycles_effect(const EffectInput& input) {
    return read_list(input.value, [](Json cycle) {
        cycle.require(JsonKind::object).allow_keys({"first", "count", "step_ms"});
        return PaletteCycle{cycle["first"].as_int(), cycle["count"].as_int(),
                            cycle["step_ms"].int_or(100)};
    });
}

std::vector<std::uint32_t> tile_ids_effect(const EffectInput& input) {
    return input.value.as_uint32s();
}

double z_effect(const EffectInput& input) {
    return read_z(input.value);
}

Edges edges_effect(const EffectInput& input) {
    return static_cast<Edges>(input.value.as_choice({"clear", "clamp", "wrap"}));
}

std::vector<std::uint8_t> line_palette_effect(const EffectInput& input) {
    return read_line_palette(input.value, input.frame.height);
}

std::vector<std::uint8_t> line_opacity_effect(const EffectInput& input) {
    return read_line_opacity(input.value, input.frame.height);
}

std::vector<Color> line_background_effect(const EffectInput& input) {
    return read_line_colors(input.value, input.frame.height);
}

EffectChange line_scroll_effect(const EffectInput& input) {
    return read_line_scroll(input.value, input.frame.height);
}

EffectChange column_scroll_effect(const EffectInput& input) {
    return read_column_scroll(input.value, input.frame.width);
}

Dither dither_effect(const EffectInput& input) {
    input.value.require(JsonKind::object).allow_keys({"palette", "spread"});
    return {palette_at(input.value["palette"], input.assets),
            input.value["spread"].int_or(Dither{}.spread)};
}

EffectChange matrix_effect(const EffectInput& input) {
    const Json value = input.value;
    if (value.is(JsonKind::array)) {
        const Json::Range parts = value.items(3);
        const Matrix matrix{parts[0].as_vec2(), parts[1].as_vec2(), parts[2].as_vec2()};
        return {[matrix](Effects& effects, int) { effects.matrix = matrix; }};
    }
    value.require(JsonKind::object).allow_keys({"pivot", "rotation", "scale", "spin"});
    const Vec2 pivot = read_vec2_or_zero(value["pivot"]);
    const Vec2 scale = value["scale"] ? read_scale(value["scale"]) : Vec2{1, 1};
    const double rotation = value["rotation"].number_or(0, -1e9, 1e9);
    const double spin = value["spin"].number_or(0, -360, 360);
    return {[=](Effects& effects, int elapsed) {
                effects.matrix = Matrix::about(pivot, rotation + spin * elapsed, scale);
            },
            spin != 0};
}

EffectChange floor_effect(const EffectInput& input) {
    const Json value = input.value;
    value.allow_keys({"eye", "heading", "height", "horizon", "focal_length", "velocity", "spin"});
    PerspectiveFloor first{.frame = input.frame, .eye = read_vec2_or_zero(value["eye"])};
    first.heading = value["heading"].number_or(0, -1e9, 1e9);
    first.height = value["height"].number_or(first.height, 0.01, 30'000);
    first.horizon = value["horizon"].int_or(0, -65536, 65536);
    first.focal_length = value["focal_length"].number_or(first.focal_length, 1, 65536);
    const Vec2 velocity = read_velocity(value["velocity"]);
    const double spin = value["spin"].number_or(0, -360, 360);
    const auto apply = [=](Effects& effects, int elapsed) {
        PerspectiveFloor now = first;
        now.eye += velocity * elapsed;
        now.heading += spin * elapsed;
        now.fill(effects.line_walks);
    };
    return {apply, velocity != Vec2{} || spin != 0};
}

EffectChange line_walks_effect(const EffectInput& input) {
    if (input.value.is(JsonKind::object)) return floor_effect(input);
    const auto walks = read_list(input.value, [](Json walk) {
        return walk ? LineWalk{walk.items(2)[0].as_vec2(), walk.items(2)[1].as_vec2()}
                    : LineWalk{.shown = false};
    });
    return {[walks](Effects& effects, int) { effects.line_walks = walks; }};
}

EffectChange displacement_effect(const EffectInput& input) {
    const Json value = input.value;
    value.require(JsonKind::object).allow_keys({"image", "strength", "offset", "velocity"});
    const Sprite map = input.assets.picture(value["image"]);
    const Point strength =
        value["strength"] ? value["strength"].as_point() : Displacement{}.strength;
    const Vec2 offset = read_vec2_or_zero(value["offset"]);
    const Vec2 velocity = read_velocity(value["velocity"]);
    return {[=](Effects& effects, int elapsed) {
                effects.displacement = {map, strength, snap(offset + velocity * elapsed)};
            },
            velocity != Vec2{}};
}

EffectChange mask_effect(const EffectInput& input) {
    const Json value = input.value;
    value.require(JsonKind::object).allow_keys({"image", "position", "inverted", "velocity"});
    const Sprite picture = input.assets.picture(value["image"]);
    const bool inverted = value["inverted"].bool_or(false);
    const Vec2 position = read_vec2_or_zero(value["position"]);
    const Vec2 velocity = read_velocity(value["velocity"]);
    return {[=](Effects& effects, int elapsed) {
                effects.mask = {picture, snap(position + velocity * elapsed), inverted};
            },
            velocity != Vec2{}};
}

EffectChange window_effect(const EffectInput& input) {
    const Json value = input.value;
    value.require(JsonKind::object).allow_keys({"box", "round", "inverted", "growth"});
    const ClipWindow first{value["box"].as_rect(), value["round"].bool_or(false),
                           value["inverted"].bool_or(false)};
    const double growth = value["growth"].number_or(0, -4096, 4096);
    const auto apply = [=](Effects& effects, int elapsed) {
        const Rect box = first.box;
        const int room = std::max(0, (longest_window_side - std::max(box.width, box.height)) / 2);
        const int by = std::clamp(snap(growth * elapsed), -std::max(box.width, box.height), room);
        effects.window = first;
        effects.window->box =
            Rect::at(snap(to_vec2(box.origin() - Point{by, by})),
                     {std::max(0, box.width + 2 * by), std::max(0, box.height + 2 * by)});
    };
    return {apply, growth != 0};
}

EffectChange wash_effect(const EffectInput& input) {
    const Json value = input.value;
    if (!value.is(JsonKind::object)) return fixed_effect<&Effects::wash, color_effect>(input);
    value.allow_keys({"from", "to", "frames"});
    const Color from = read_color(value["from"]);
    const Color to = read_color(value["to"]);
    const double frames = value["frames"].as_int(1);
    return {[=](Effects& effects, int elapsed) {
                effects.wash = mixed(from, to, std::min(1.0, elapsed / frames));
            },
            true};
}

constexpr EffectField effect_fields[] = {
    {"palette", fixed_effect<&Effects::palette, palette_effect>},
    {"cycles", fixed_effect<&Effects::cycles, cycles_effect>},
    {"other_palettes", fixed_effect<&Effects::other_palettes, palettes_effect>},
    {"line_palette", fixed_effect<&Effects::line_palette, line_palette_effect>},
    {"outline", fixed_effect<&Effects::outline, color_effect>},
    {"front_tiles", fixed_effect<&Effects::front_tiles, tile_ids_effect>},
    {"front_z", fixed_effect<&Effects::front_z, z_effect>},
    {"matrix", moving_effect<&Effects::matrix, matrix_effect>},
    {"line_walks", moving_effect<&Effects::line_walks, line_walks_effect>},
    {"edges", fixed_effect<&Effects::edges, edges_effect>},
    {"line_scroll", moving_effect<&Effects::line_scroll, line_scroll_effect>},
    {"line_opacity", fixed_effect<&Effects::line_opacity, line_opacity_effect>},
    {"column_width", fixed_effect<&Effects::column_width, whole_effect>},
    {"column_scroll", moving_effect<&Effects::column_scroll, column_scroll_effect>},
    {"line_background", fixed_effect<&Effects::line_background, line_background_effect>},
    {"displacement", moving_effect<&Effects::displacement, displacement_effect>},
    {"mosaic", fixed_effect<&Effects::mosaic, whole_effect>},
    {"wash", wash_effect},
    {"dither", fixed_effect<&Effects::dither, dither_effect>},
    {"mask", moving_effect<&Effects::mask, mask_effect>},
    {"window", moving_effect<&Effects::window, window_effect>},
    {"backdrop", fixed_effect<&Effects::backdrop, color_effect>},
};

}  // namespace

std::vector<EffectChange> read_effects(Json effects, Size frame, FilmAssets& assets) {
    if (effects) effects.require(JsonKind::object);
    std::vector<std::string_view> keys;
    std::vector<EffectChange> changes;
    Diagnostics errors;
    for (const EffectField& field : effect_fields) {
        keys.push_back(field.key);
        const Json value = effects ? effects[field.key] : effects;
        if (value.is(JsonKind::absent)) continue;
        attempt(errors, [&] {
            changes.push_back(field.read({value, frame, assets}));
            changes.back().key = field.key;
        });
    }
    if (effects) attempt(errors, [&] { effects.allow_keys(keys); });
    if (!errors.empty()) throw Error(std::move(errors));
    return changes;
}

}  // namespace rastile
