#include "exhibits.hpp"
#include "scenery.hpp"

namespace gallery {

Animate reflection(Page& page) {
    constexpr int shore = 112;
    set_sky(page, {{0, Color::rgb(0x181840)},
                   {56, Color::rgb(0x684C94)},
                   {96, Color::rgb(0xF8A088)},
                   {shore - 1, Color::rgb(0xF8A088)},
                   {shore, Color::rgb(0xB07890)},
                   {180, Color::rgb(0x1C2050)}});
    const Sprite castle = page.game.assets.sprite("castle.png");
    page.scene.add(Actor{.sprite = castle});
    const ActorId mirrored = page.scene.add(Actor{.sprite = castle,
                                                  .position = {0, shore},
                                                  .flip = Flip::vertical,
                                                  .paint = {.tint = Color::rgb(0xC0C8F0)},
                                                  .scale = {1, 0.7},
                                                  .repeat_x = true});
    Effects& effects = page.effects(mirrored);
    effects.line_scroll.resize(frame_rows);
    effects.line_opacity.resize(frame_rows);
    for (int row = shore; row < frame_rows; ++row)
        effects.line_opacity[row] = static_cast<std::uint8_t>(235 - (row - shore));

    return [mirrored, &page](int tick) {
        std::vector<Point>& scroll = page.effects(mirrored).line_scroll;
        for (int row = shore; row < frame_rows; ++row) {
            // Nearer ripples are wider and further apart.
            const double depth = row - shore;
            const double ripple = 900 / (depth + 14) + tick * 0.1;
            scroll[row].x = Wave{.amplitude = 0.6 + depth / 16, .period = 4, .phase = ripple}.at(0);
        }
    };
}

Animate sky_gradient(Page& page) {
    page.scene.add(Actor{.sprite = page.game.assets.sprite("castle.png"), .position = {0, 68}});
    return [&page](int tick) {
        static constexpr std::uint32_t skies[][3] = {{0x2C3C8C, 0xD8709C, 0xFFD890},
                                                     {0x141438, 0x583C88, 0xF07860},
                                                     {0x04040C, 0x101838, 0x30487C},
                                                     {0x1C3870, 0x58A0B8, 0xF8ECB8}};
        constexpr int ticks_a_sky = 120;
        const int sky = tick / ticks_a_sky;
        const auto color = [&](int stop) {
            return mixed(Color::rgb(skies[sky % 4][stop]), Color::rgb(skies[(sky + 1) % 4][stop]),
                         (tick % ticks_a_sky) / double{ticks_a_sky});
        };
        set_sky(page, {{0, color(0)}, {90, color(1)}, {156, color(2)}});
    };
}

Animate parallax_strips(Page& page) {
    const PlacementId land = add_plains(page);
    page.effects(land).edges = Edges::wrap;
    page.effects(land).line_scroll.resize(frame_rows);
    return [land, &page](int tick) {
        // Each strip's first row, and its speed.
        static constexpr std::pair<int, double> strips[] = {
            {0, 0.4}, {24, 0.2}, {50, 0.1}, {100, 0.5}, {122, 1}, {138, 2}, {156, 3}};
        std::vector<Point>& scroll = page.effects(land).line_scroll;
        for (const auto& [row, speed] : strips) {
            const int shift = -snap(speed * tick) % picture_area.width;
            std::fill(scroll.begin() + row, scroll.end(), Point{shift, 0});
        }
    };
}

Animate column_offsets(Page& page) {
    static constexpr int pole = 86;
    add_plains(page);
    const auto add_shape = [&](Figure figure, std::uint32_t color) {
        page.scene.add(Shape{.figure = std::move(figure), .z = 2, .color = Color::rgb(color)});
    };
    add_shape(Figure::rectangle({pole - 4, 22, 5, 158}), 0x40283C);
    add_shape(Figure::rectangle({pole - 3, 22, 2, 158}), 0xD09C5C);
    add_shape(Figure::circle({pole - 2, 20}, 4), 0xB86C2C);
    add_shape(Figure::circle({pole - 3, 19}, 2), 0xFFD048);

    const ActorId flag =
        page.scene.add(Actor{.sprite = page.game.assets.sprite("flag.png"),
                             .position = {pole, 28},
                             .z = 1,
                             .effects = Effects{.column_scroll = std::vector<int>(frame_size.width),
                                                .column_width = 1}});
    return [flag, &page](int tick) {
        std::vector<int>& scroll = page.effects(flag).column_scroll;
        for (int x = pole; x < frame_size.width; ++x) {
            const double slack = std::min((x - pole) * 0.1, 7.0);
            scroll[x] = Wave{.amplitude = slack, .period = 70, .phase = -1.2 * tick}.at(x);
        }
    };
}

}  // namespace gallery
