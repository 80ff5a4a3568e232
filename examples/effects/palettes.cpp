#include "exhibits.hpp"
#include "scenery.hpp"

namespace gallery {

Animate waterfall(Page& page) {
    add_falls(page);  // The scene's clock turns its cycles, so there is nothing to move.
    return {};
}

Animate palette_swaps(Page& page) {
    const PlacementId land = add_plains(page);
    std::vector<ActorId> balloons;
    for (const char* file : {"day.hex", "gold.hex", "green.hex", "blue.hex", "violet.hex"}) {
        balloons.push_back(page.scene.add(page.centered("balloon.png", {})));
        page.effects(balloons.back()).palette = page.palette(file);
    }
    const std::array seasons{page.palette("autumn.hex"), page.palette("day.hex")};
    return [=, &page](int tick) {
        page.effects(land).palette = seasons[tick / 120 % 2];
        for (int n = 0; n < std::ssize(balloons); ++n)
            page.scene.move(balloons[n], {44.0 + 58 * n, 70 + 18 * swing(tick + 70 * n, 300)});
    };
}

Animate fades_and_flashes(Page& page) {
    const PlacementId falls = add_falls(page);
    return [falls, day = page.palette("day.hex"), night = page.palette("night.hex"),
            &page](int tick) {
        const int moment = tick % 420;
        const double dark = eased(Ease::in_out, std::min(moment, 400 - moment) / 90.0);
        page.effects(falls).palette = mixed(day, night, dark);
        set_sky(page, {{0, mixed(Color::rgb(0x3C84E0), Color::rgb(0x080820), dark)},
                       {50, mixed(Color::rgb(0xC4ECFC), Color::rgb(0x303868), dark)}});

        const int since_lightning = moment - (moment < 240 ? 140 : 240);
        const double glare = since_lightning < 0 ? 0 : 1 - eased(Ease::out, since_lightning / 40.0);
        page.effects(page.camera).wash =
            mixed(Color::rgb(0xF0F4FF, 0), Color::rgb(0xF0F4FF, 170), glare);
    };
}

Animate flood(Page& page) {
    const PlacementId land = add_plains(page);
    Effects& effects = page.effects(land);
    effects.other_palettes = {page.palette("deep.hex")};
    effects.line_palette.resize(frame_rows);
    effects.line_scroll.resize(frame_rows);
    effects.edges = Edges::wrap;
    const ShapeId foam = page.scene.add(Shape{.figure = Figure::line({0, 0}, {frame_size.width, 0}),
                                              .z = 1,
                                              .color = Color::rgb(0xC4F0F8, 200)});
    return [land, foam, &page](int tick) {
        const int surface = snap(124 - 24 * swing(tick, 400));
        page.scene.edit(foam).position.y = surface;
        const Wave sway{.amplitude = 2, .period = 28, .phase = tick * 0.3};
        Effects& flooded = page.effects(land);
        for (int row = 0; row < frame_rows; ++row) {
            flooded.line_palette[row] = row > surface ? 1 : 0;
            flooded.line_scroll[row].x = row > surface ? sway.at(row) : 0;
        }
    };
}

}  // namespace gallery
