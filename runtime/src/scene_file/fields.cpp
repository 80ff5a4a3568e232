#include "scene_file/fields.hpp"

#include <fmt/core.h>

#include <string>
#include <utility>

#include "core/spelling.hpp"
#include "raster/blend_mode_names.hpp"
#include "scene/camera_limits.hpp"
#include "scene/particle_system.hpp"

namespace rastile {
namespace {

template <class>
struct OwnerOf;

template <class Owner, class Value>
struct OwnerOf<Value Owner::*> {
    using Type = Owner;
};

/// The field `key`, which stores what `Read` gives in the member at the end of a path of members.
template <auto Read, auto Member, auto... Inner>
constexpr auto stored(std::string_view key) {
    using Thing = typename OwnerOf<decltype(Member)>::Type;
    const auto read = [](Json value, const Thing&, FilmAssets& assets) -> Change<Thing> {
        const auto parse = [&] {
            if constexpr (std::is_invocable_v<decltype(Read), FilmAssets&, Json>) {
                return std::invoke(Read, assets, value);
            } else {
                return std::invoke(Read, value);
            }
        };
        return [parsed = parse()](Thing& thing) { ((thing.*Member).*....*Inner) = parsed; };
    };
    return Field<Thing>{key, read};
}

template <int Lowest, int Highest>
int read_whole(Json value) {
    return value.as_int(Lowest, Highest);
}

std::string read_string(Json value) {
    return std::string(value.as_string());
}

double read_degrees(Json value) {
    return value.as_number(-1e9, 1e9);
}

double read_zoom(Json value) {
    return value.as_number(1 / greatest_zoom, greatest_zoom);
}

Rect read_viewport(Json value) {
    const Rect viewport = value.as_rect();
    if (viewport.empty() || !is_within_reach(viewport)) {
        value.fail("bad-value", "the viewport is empty, or very far from the frame",
                   "give [x, y, width, height] in frame pixels, of at least one pixel");
    }
    return viewport;
}

Size read_box(Json value) {
    const Json::Range sides = value.items(2);
    return {sides[0].as_int(0, 1 << 16), sides[1].as_int(0, 1 << 16)};
}

Flip read_flip(Json value) {
    // In the order of Flip's bits.
    return static_cast<Flip>(value.as_choice({"none", "d", "v", "dv", "h", "dh", "hv", "dhv"}));
}

BlendMode read_blend(Json value) {
    return static_cast<BlendMode>(value.as_choice(blend_mode_names));
}

Align read_align(Json value) {
    return static_cast<Align>(value.as_choice({"start", "center", "end"}));
}

Space read_space(Json value) {
    return static_cast<Space>(value.as_choice({"world", "screen"}));
}

std::optional<Shadow> read_shadow(Json value) {
    if (!value) return std::nullopt;
    value.require(JsonKind::object).allow_keys({"offset", "color"});
    Shadow shadow;
    if (value["offset"]) shadow.offset = value["offset"].as_point();
    if (value["color"]) shadow.color = read_color(value["color"]);
    return shadow;
}

template <class Thing>
Change<Thing> read_sprite_rect(Json value, const Thing& thing, FilmAssets& assets) {
    if (thing.sprite.empty()) return [](Thing&) {};  // Its image has been reported.
    const auto image = thing.sprite.image();
    const Rect source = value.as_rect();
    if (source.empty() || !image->bounds().contains(source)) {
        value.fail(
            "bad-value",
            fmt::format("[{}, {}, {}, {}] is not a part of the image, which is {} x {}", source.x,
                        source.y, source.width, source.height, image->width(), image->height()),
            "give [x, y, width, height] within the image, of at least one pixel");
    }
    return [sprite = assets.sprite(image, source)](Thing& changed) { changed.sprite = sprite; };
}

// `check_emitter` has the limits of these.

double read_amount(Json value) {
    return value.as_number(-1e12, 1e12);
}

/// One number, or the two ends.
Emitter::Range read_range(Json value) {
    if (!value.is(JsonKind::array)) return {read_amount(value), read_amount(value)};
    const Json::Range ends = value.items(2);
    return {read_amount(ends[0]), read_amount(ends[1])};
}

/// One value, or a list of them.
template <auto Read>
auto read_gradient(Json value) {
    if (!value.is(JsonKind::array)) return std::vector{Read(value)};
    std::vector<decltype(Read(value))> stops;
    for (const Json stop : value.items()) stops.push_back(Read(stop));
    return stops;
}

constexpr Field<Camera> camera_fields[] = {
    stored<read_viewport, &Camera::viewport>("viewport"),
    stored<read_zoom, &Camera::zoom>("zoom"),
};

constexpr Field<Actor> actor_fields[] = {
    stored<&FilmAssets::picture, &Actor::sprite>("image"),
    {"rect", read_sprite_rect<Actor>},
    stored<read_z, &Actor::z>("z"),
    stored<&Json::as_bool, &Actor::visible>("visible"),
    stored<read_flip, &Actor::flip>("flip"),
    stored<read_color, &Actor::paint, &Paint::tint>("tint"),
    stored<read_opacity, &Actor::paint, &Paint::opacity>("opacity"),
    stored<read_blend, &Actor::paint, &Paint::blend>("blend"),
    stored<&Json::as_vec2, &Actor::pivot>("pivot"),
    stored<read_scale, &Actor::scale>("scale"),
    stored<read_degrees, &Actor::rotation>("rotation"),
    stored<read_whole<-65536, 65536>, &Actor::feet>("feet"),
    stored<read_space, &Actor::space>("space"),
    stored<&Json::as_vec2, &Actor::parallax, &Parallax::factor>("parallax"),
};

constexpr Field<Text> text_fields[] = {
    stored<read_string, &Text::value>("value"),
    stored<read_z, &Text::z>("z"),
    stored<&Json::as_bool, &Text::visible>("visible"),
    stored<read_color, &Text::color>("color"),
    stored<read_opacity, &Text::opacity>("opacity"),
    stored<read_flip, &Text::flip>("flip"),
    stored<read_degrees, &Text::rotation>("rotation"),
    stored<read_shadow, &Text::shadow>("shadow"),
    stored<read_space, &Text::space>("space"),
    stored<&FilmAssets::font, &Text::style, &TextStyle::font>("font"),
    stored<read_whole<1, 256>, &Text::style, &TextStyle::size>("size"),
    stored<read_whole<-4096, 4096>, &Text::style, &TextStyle::letter_spacing>("letter_spacing"),
    stored<read_whole<0, 4096>, &Text::style, &TextStyle::line_height>("line_height"),
    stored<read_align, &Text::style, &TextStyle::align>("align"),
    stored<read_align, &Text::style, &TextStyle::vertical_align>("vertical_align"),
    stored<read_box, &Text::style, &TextStyle::box>("box"),
};

constexpr Field<Emitter> emitter_fields[] = {
    stored<&FilmAssets::picture, &Emitter::sprite>("image"),
    {"rect", read_sprite_rect<Emitter>},
    stored<read_box, &Emitter::area>("area"),
    stored<read_z, &Emitter::z>("z"),
    stored<read_amount, &Emitter::rate>("rate"),
    stored<read_range, &Emitter::life_ms>("life_ms"),
    stored<read_range, &Emitter::speed>("speed"),
    stored<read_range, &Emitter::angle>("angle"),
    stored<&Json::as_vec2, &Emitter::gravity>("gravity"),
    stored<read_amount, &Emitter::drag>("drag"),
    stored<read_gradient<read_color>, &Emitter::colors>("colors"),
    stored<read_gradient<read_amount>, &Emitter::scales>("scales"),
    stored<read_blend, &Emitter::blend>("blend"),
    stored<read_whole<0, INT_MAX>, &Emitter::seed>("seed"),
    stored<read_whole<1, Emitter::greatest_capacity>, &Emitter::capacity>("capacity"),
    stored<&Json::as_bool, &Emitter::visible>("visible"),
    stored<read_whole<-65536, 65536>, &Emitter::feet>("feet"),
    stored<read_space, &Emitter::space>("space"),
    stored<&Json::as_vec2, &Emitter::parallax, &Parallax::factor>("parallax"),
};

constexpr Field<Placement> layer_fields[] = {
    stored<&Json::as_point, &Placement::position>("position"),
    stored<read_z, &Placement::z>("z"),
    stored<&Json::as_bool, &Placement::visible>("visible"),
    stored<read_color, &Placement::paint, &Paint::tint>("tint"),
    stored<read_opacity, &Placement::paint, &Paint::opacity>("opacity"),
    stored<read_blend, &Placement::paint, &Paint::blend>("blend"),
    stored<read_whole<-65536, 65536>, &Placement::feet>("feet"),
};

constexpr Field<Actor> picture_layer_fields[] = {
    stored<&Json::as_vec2, &Actor::position>("position"),
    stored<read_z, &Actor::z>("z"),
    stored<&Json::as_bool, &Actor::visible>("visible"),
    stored<read_color, &Actor::paint, &Paint::tint>("tint"),
    stored<read_opacity, &Actor::paint, &Paint::opacity>("opacity"),
    stored<read_blend, &Actor::paint, &Paint::blend>("blend"),
};

}  // namespace

std::span<const Field<Actor>> image_layer_fields() {
    return picture_layer_fields;
}

template <class Thing>
std::span<const Field<Thing>> fields_of() {
    if constexpr (std::is_same_v<Thing, Camera>) {
        return camera_fields;
    } else if constexpr (std::is_same_v<Thing, Actor>) {
        return actor_fields;
    } else if constexpr (std::is_same_v<Thing, Text>) {
        return text_fields;
    } else if constexpr (std::is_same_v<Thing, Emitter>) {
        return emitter_fields;
    } else {
        return layer_fields;
    }
}

template std::span<const Field<Camera>> fields_of();
template std::span<const Field<Actor>> fields_of();
template std::span<const Field<Text>> fields_of();
template std::span<const Field<Emitter>> fields_of();
template std::span<const Field<Placement>> fields_of();

void check_emitter(Json entry, const Emitter& emitter, std::int64_t& capacities) {
    constexpr int most_particles = 4 * Emitter::greatest_capacity;
    if (entry["capacity"] || !entry["emitter"]) capacities += emitter.capacity;
    if (capacities > most_particles) {
        entry.fail("limit-exceeded",
                   fmt::format("the emitters' capacities come to more than {}", most_particles),
                   R"(give each a lower "capacity")");
    }
    if (entry["rect"] && !entry["image"] && emitter.sprite.empty())
        entry["rect"].fail("missing-key", R"(a "rect" needs an "image")",
                           "add one, or remove this");
    const std::string fault = emitter_fault(emitter);
    if (fault.empty()) return;
    const Json value = entry[fault.substr(0, fault.find(' '))];
    (value ? value : entry).fail("bad-value", fault, "change that value");
}

Color read_color(Json value) {
    const std::optional<Color> color = parse_color(value.as_string());
    if (!color) {
        value.fail("bad-value", fmt::format("{} is not a colour", in_quotes(value.as_string())),
                   "write it as #RRGGBB or #AARRGGBB");
    }
    return *color;
}

std::uint8_t read_opacity(Json value) {
    return static_cast<std::uint8_t>(snap(value.as_number(0, 1) * 255 + 0.5));
}

Vec2 read_scale(Json value) {
    const auto factor = [](Json number) { return number.as_number(1.0 / 256, 256); };
    if (!value.is(JsonKind::array)) return {factor(value), factor(value)};
    const Json::Range factors = value.items(2);
    return {factor(factors[0]), factor(factors[1])};
}

Vec2 read_vec2_or_zero(Json value) {
    return value ? value.as_vec2() : Vec2{};
}

double read_z(Json value) {
    return value.as_number(-1e12, 1e12);
}

}  // namespace rastile
