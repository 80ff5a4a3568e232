#include "scene/effects/checks.hpp"

#include <rastile/core/diagnostic.hpp>

#include <fmt/core.h>

#include <cmath>
#include <utility>

namespace rastile {
namespace {

constexpr double longest_step = 1 << 16;

bool is_within(Vec2 vector, double limit) {
    return std::abs(vector.x) <= limit && std::abs(vector.y) <= limit;
}

void check_effect_range(const char* name, std::int64_t value, int lowest, int highest) {
    if (value >= lowest && value <= highest) return;
    fail_on_effect(fmt::format("{} is {}", name, value),
                   fmt::format("give a value from {} to {}", lowest, highest));
}

void check_owner(const Effects& effects, EffectOwner owner) {
    const auto allow = [](bool used, bool allowed, const char* what, const char* whose) {
        if (used && !allowed) {
            fail_on_effect(fmt::format("only {} can have {}", whose, what),
                           fmt::format("set it on {}", whose));
        }
    };
    const bool moves_lines = !effects.line_scroll.empty() || !effects.line_opacity.empty() ||
                             !effects.column_scroll.empty();
    const bool layer = owner == EffectOwner::layer;
    const bool camera = owner == EffectOwner::camera;
    allow(is_recolored(effects) || !effects.line_palette.empty(), !camera, "a palette",
          "a layer or an actor");
    allow(moves_lines, !camera, "line_scroll, line_opacity or column_scroll",
          "a layer or an actor");
    allow(effects.outline.a != 0, owner == EffectOwner::actor, "an outline", "an actor");
    allow(!effects.front_tiles.empty() || effects.front_z != 0, layer, "front_tiles or front_z",
          "a layer");
    allow(is_sampled(effects), layer, "a matrix, line_walks or edges", "a layer");
    allow(!effects.line_background.empty(), camera, "line_background", "a camera");
    allow(effects.backdrop != black, camera, "a backdrop", "a camera");
}

void check_tables(const Effects& effects, Size frame) {
    const auto check_length = [](const char* name, std::size_t length, int wanted,
                                 const char* unit) {
        if (length == 0 || length == static_cast<std::size_t>(wanted)) return;
        fail_on_effect(
            fmt::format("{} has {} entries, and the frame has {} {}", name, length, wanted, unit),
            "give one for each, or none");
    };
    check_length("line_palette", effects.line_palette.size(), frame.height, "rows");
    check_length("line_walks", effects.line_walks.size(), frame.height, "rows");
    check_length("line_scroll", effects.line_scroll.size(), frame.height, "rows");
    check_length("line_opacity", effects.line_opacity.size(), frame.height, "rows");
    check_length("line_background", effects.line_background.size(), frame.height, "rows");
    check_effect_range("column_width", effects.column_width, 1, 1 << 16);
    check_length("column_scroll", effects.column_scroll.size(),
                 ceil_div(frame.width, effects.column_width), "columns of column_width");
    for (const Point shift : effects.line_scroll) {
        check_effect_range("an x of line_scroll", shift.x, -farthest_scroll, farthest_scroll);
        check_effect_range("a y of line_scroll", shift.y, -farthest_scroll, farthest_scroll);
    }
    for (const int shift : effects.column_scroll) {
        check_effect_range("an entry of column_scroll", shift, -farthest_scroll, farthest_scroll);
    }
}

void check_palettes(const Effects& effects) {
    check_effect_range("the length of palette", std::ssize(effects.palette), 0, 256);
    check_effect_range("the number of other_palettes", std::ssize(effects.other_palettes), 0, 63);
    for (const Palette& palette : effects.other_palettes) {
        check_effect_range("the length of one of other_palettes", std::ssize(palette), 1, 256);
    }
    for (const int number : effects.line_palette) {
        check_effect_range("an entry of line_palette", number, 0,
                           static_cast<int>(effects.other_palettes.size()));
    }
    for (const PaletteCycle& cycle : effects.cycles) {
        check_effect_range("a cycle's first index", cycle.first, 0, 255);
        check_effect_range("a cycle's count", cycle.count, 1, 256 - cycle.first);
        check_effect_range("the length of a cycle's step_ms", std::abs(std::int64_t{cycle.step_ms}),
                           1, 1 << 30);
    }
}

void check_sampling(const Effects& effects) {
    if (effects.matrix && !inverse_of(*effects.matrix)) {
        fail_on_effect("the matrix is singular, or nearly so, or not finite",
                       "give two axes that are not parallel, and a scale of at least 1/65536");
    }
    if (effects.matrix && !effects.line_walks.empty()) {
        fail_on_effect("a layer has both a matrix and line_walks", "remove one");
    }
    if (is_sampled(effects) && !effects.front_tiles.empty()) {
        fail_on_effect("a layer with a matrix, line_walks or edges has front_tiles",
                       "put those tiles in a layer of their own");
    }
    for (std::size_t row = 0; row < effects.line_walks.size(); ++row) {
        const auto [start, step, shown] = effects.line_walks[row];
        if (!shown || (is_within(start, 1e12) && is_within(step, longest_step))) continue;
        fail_on_effect(
            fmt::format("the walk of row {} is not finite, or too long", row),
            "keep its start within 10^12 pixels and its step within 65536, or do not show it");
    }
}

void check_filters(const Effects& effects) {
    check_effect_range("mosaic", effects.mosaic, 1, widest_mosaic);
    if (const auto& displacement = effects.displacement) {
        if (displacement->map.empty())
            fail_on_effect("a displacement has no map", "give it a picture");
        for (const int strength : {displacement->strength.x, displacement->strength.y}) {
            check_effect_range("a displacement's strength", strength, -strongest_displacement,
                               strongest_displacement);
        }
    }
    if (effects.dither) {
        check_effect_range("the length of a dither's palette", std::ssize(effects.dither->palette),
                           1, 256);
        check_effect_range("a dither's spread", effects.dither->spread, 0, 255);
    }
    const auto check_place = [](const char* name, Point place) {
        for (const int value : {place.x, place.y})
            check_effect_range(name, value, -max_coordinate, max_coordinate);
    };
    if (effects.displacement) check_place("a displacement's offset", effects.displacement->offset);
    if (effects.mask) check_place("a mask's position", effects.mask->position);
    if (effects.window) {
        check_place("a window's position", effects.window->box.origin());
        check_effect_range("a window's width", effects.window->box.width, 0, longest_window_side);
        check_effect_range("a window's height", effects.window->box.height, 0, longest_window_side);
    }
}

}  // namespace

void fail_on_effect(std::string message, std::string remedy) {
    throw Error("bad-effect", std::move(message), std::move(remedy));
}

void fail_on_true_color() {
    fail_on_effect("a palette is set on pictures that have no indices",
                   "save the image as a paletted PNG, GIF or Aseprite file");
}

std::optional<Matrix> inverse_of(const Matrix& matrix) noexcept {
    const auto [x, y, offset] = matrix;
    const double determinant = x.x * y.y - x.y * y.x;
    if (determinant == 0 || !std::isfinite(determinant) || !is_within(offset, 1e12))
        return std::nullopt;
    const Vec2 x_axis{y.y / determinant, -x.y / determinant};
    const Vec2 y_axis{-y.x / determinant, x.x / determinant};
    if (!is_within(x_axis, longest_step) || !is_within(y_axis, longest_step)) return std::nullopt;
    return Matrix{x_axis, y_axis, x_axis * -offset.x + y_axis * -offset.y};
}

void check_effects(const Effects& effects, EffectOwner owner, Size frame) {
    check_owner(effects, owner);
    check_tables(effects, frame);
    check_palettes(effects);
    check_sampling(effects);
    check_filters(effects);
}

}  // namespace rastile
