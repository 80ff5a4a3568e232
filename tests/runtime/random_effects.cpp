#include "random_effects.hpp"

#include <rastile/runtime/effect_tables.hpp>

namespace rastile::test {
namespace {

Palette random_palette(Random& random, bool translucent) {
    Palette palette(16);
    for (Color& color : palette)
        color = Color::rgb(random.next(), translucent && random.one_in(3) ? 140 : 255);
    return palette;
}

/// Gives some neighbouring entries new values.
template <class Entry, class Make>
void alter_table(Random& random, std::vector<Entry>& table, int length, Entry usual,
                 const Make& make) {
    table.resize(length, usual);
    const int first = random.one_in(3) ? 0 : random.between(0, length - 1);
    const int last = random.one_in(3) ? length - 1 : random.between(first, length - 1);
    for (int index = first; index <= last; ++index) table[index] = make(index);
}

Point random_frame_point(Random& random, Size frame) {
    return {random.between(-20, frame.width - 10), random.between(-20, frame.height - 10)};
}

void change_filters(Random& random, Effects& effects, Size frame) {
    const Point place = random_frame_point(random, frame);
    switch (random.between(0, 7)) {
        case 0:
            effects.displacement = {Sprite(random_image(random, {23, 11}, Alphas::opaque)),
                                    {random.between(-9, 9), random.between(-5, 5)},
                                    place};
            return;
        case 1: effects.mosaic = random.between(1, 11); return;
        case 2:
            effects.wash = Color::rgb(random.next(), static_cast<std::uint8_t>(random.next()));
            return;
        case 3:
            effects.dither = {{black, white, Color::rgb(random.next())}, random.between(0, 255)};
            return;
        case 4:
            effects.mask = {Sprite(random_image(random, {70, 50}, Alphas::any)), place,
                            !random.one_in(3)};
            return;
        case 5:
            effects.window = {Rect::at(place, {random.between(0, 150), random.between(0, 90)}),
                              random.one_in(2), random.one_in(2)};
            return;
        default: effects = {};
    }
}

void change_colors_or_lines(Random& random, Effects& effects, Size frame) {
    const Wave wave{random.between(1, 12) * 1.0, random.between(5, 60) * 1.0,
                    random.between(0, 9) * 1.0};
    const int amount = random.between(-100, 100);
    switch (random.between(0, 9)) {
        case 0: effects.palette = random_palette(random, random.one_in(3)); return;
        case 1:
            effects.cycles = {
                {random.between(1, 12), random.between(1, 4), random.one_in(2) ? 30 : -50}};
            return;
        case 2:
            effects.other_palettes.resize(2, random_palette(random, true));
            return alter_table<std::uint8_t>(random, effects.line_palette, frame.height, 0,
                                             [&](int row) { return row / 5 % 3; });
        case 3:
            return alter_table<std::uint8_t>(random, effects.line_opacity, frame.height, 255,
                                             [&](int row) { return row / 3 * 40; });
        case 4:
            return alter_table(random, effects.line_scroll, frame.height, {}, [&](int row) {
                return Point{amount, wave.at(row)};
            });
        case 5:
            effects.column_width = 7;
            return alter_table(random, effects.column_scroll, ceil_div(frame.width, 7), 0,
                               [&](int column) { return wave.at(column); });
        case 6: return change_filters(random, effects, frame);
        default:
            return alter_table(random, effects.line_scroll, frame.height, {}, [&](int row) {
                return Point{wave.at(row), 0};
            });
    }
}

}  // namespace

Image random_indexed_image(Random& random, Size size, Alphas alphas) {
    Indexing indexing{std::vector<std::uint8_t>(size.area()),
                      random_palette(random, alphas == Alphas::any)};
    indexing.palette[0] = transparent;
    const int first = random.between(1, 13);
    for (std::uint8_t& index : indexing.indices) {
        index = static_cast<std::uint8_t>(
            alphas != Alphas::opaque && random.one_in(2) ? 0 : first + random.between(0, 2));
    }
    return {size, std::move(indexing)};
}

void change_layer_effects(Random& random, Effects& effects, Size frame, bool can_be_sampled) {
    const int choice = random.between(0, 11);
    if (choice == 0 && !effects.matrix && effects.line_walks.empty() &&
        effects.edges == Edges::clear) {
        effects.front_tiles = {static_cast<std::uint32_t>(random.between(1, 10)), 5};
        effects.front_z = random.between(0, 4);
    } else if (choice == 1) {
        change_filters(random, effects, frame);
    } else if (choice > 3 || !can_be_sampled) {
        change_colors_or_lines(random, effects, frame);
    } else {
        const Vec2 pivot = to_vec2(random_frame_point(random, frame));
        const double degrees = random.between(0, 359);
        effects = {.cycles = effects.cycles, .edges = static_cast<Edges>(random.between(0, 2))};
        if (choice == 2) {
            effects.matrix = Matrix::about(
                pivot, degrees, {random.between(1, 30) / 10.0, random.between(1, 30) / 10.0});
        } else {
            PerspectiveFloor{frame, pivot, degrees, 20, random.between(-9, 20), 60}.fill(
                effects.line_walks);
        }
    }
}

void change_actor_effects(Random& random, Effects& effects, Size frame) {
    if (random.one_in(6)) {
        effects.outline = Color::rgb(random.next(), random.one_in(2) ? 255 : 90);
    } else if (random.one_in(3)) {
        change_filters(random, effects, frame);
    } else {
        change_colors_or_lines(random, effects, frame);
    }
}

void change_camera_effects(Random& random, Effects& effects, Size frame) {
    if (!random.one_in(4)) return change_filters(random, effects, frame);
    alter_table(random, effects.line_background, frame.height, black,
                [&](int) { return Color::rgb(random.next(), 200); });
}

}  // namespace rastile::test
