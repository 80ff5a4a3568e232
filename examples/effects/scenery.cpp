#include "scenery.hpp"

#include <cmath>

namespace gallery {

std::vector<PaletteCycle> water_cycles() {
    return {{.first = 6, .count = 8, .step_ms = 60},
            {.first = 14, .count = 8, .step_ms = 130},
            {.first = 22, .count = 4, .step_ms = 90}};
}

void set_sky(Page& page, const std::vector<GradientStop>& stops) {
    page.effects(page.camera).line_background = gradient(stops, frame_rows);
}

void set_day_sky(Page& page, int horizon) {
    set_sky(page, {{0, Color::rgb(0x3C84E0)}, {horizon, Color::rgb(0xC4ECFC)}});
}

PlacementId add_falls(Page& page) {
    set_day_sky(page, 50);
    return page.place("falls.tmj", "falls", {.effects = Effects{.cycles = water_cycles()}});
}

PlacementId add_plains(Page& page) {
    set_day_sky(page, 96);
    return page.place("plains.tmj", "plains");
}

Garden add_garden(Page& page) {
    return {page.place("garden.tmj", "ground", {.effects = Effects{.cycles = water_cycles()}}),
            page.place("garden.tmj", "plants", {.z = 2}),
            page.scene.add(page.centered("duck.png", {}))};
}

void walk_duck(Page& page, ActorId duck, int tick) {
    const Vec2 phase = direction(tick * 0.4 - 50);
    const double across = 130 * phase.y;
    const double detour = eased(Ease::in_out, (62 - std::abs(across)) / 50) * 36;
    const int waddle = tick / 8 % 2;
    Actor& actor = page.scene.edit(duck);
    actor.position = {160 + across, 84 + (phase.x < 0 ? -detour : detour) + waddle};
    actor.flip = phase.x < 0 ? Flip::horizontal : Flip::none;
}

}  // namespace gallery
