#include "exhibits.hpp"
#include "scenery.hpp"

namespace gallery {

Animate heat_haze(Page& page) {
    set_sky(page,
            {{0, Color::rgb(0xC84C54)}, {60, Color::rgb(0xF8985C)}, {116, Color::rgb(0xFFE8B0)}});
    const PlacementId far = page.place("desert.tmj", "far");
    page.place("desert.tmj", "near");
    page.effects(far).displacement = {page.game.assets.sprite("haze.png"), {3, 1}};
    return [far, &page](int tick) {
        if (auto& haze = page.effects(far).displacement) haze->offset = {0, tick / 2 % 64};
    };
}

Animate spotlight(Page& page) {
    // The garden by night, and over it the garden by day, through a mask.
    const Effects night{.palette = page.palette("night.hex"), .cycles = water_cycles()};
    page.place("garden.tmj", "ground", {.effects = night});
    page.place("garden.tmj", "plants", {.effects = night});
    const Garden day = add_garden(page);
    return [day, spot = page.game.assets.sprite("spot.png"), &page](int tick) {
        walk_duck(page, day.duck, tick);
        const Mask light{spot, snap(page.scene.get(day.duck).position) - Point{64, 64}};
        page.effects(day.ground).mask = light;
        page.effects(day.plants).mask = light;
    };
}

Animate iris(Page& page) {
    const Garden garden = add_garden(page);
    page.effects(page.camera).backdrop = Color::rgb(0x0C0A18);
    return [garden, &page](int tick) {
        walk_duck(page, garden.duck, tick);
        const Point middle = snap(page.scene.get(garden.duck).position);
        const int radius = snap(18 + 300 * eased(Ease::in, 0.5 - 0.5 * swing(tick, 260)));
        page.effects(page.camera).window = {
            .box = {middle.x - radius, middle.y - radius, 2 * radius, 2 * radius}, .round = true};
    };
}

Animate mosaic(Page& page) {
    add_falls(page);
    return [&page](int tick) {
        page.effects(page.camera).mosaic = std::max(1, snap(5 + 8 * swing(tick, 240)));
    };
}

Animate dithering(Page& page) {
    add_falls(page);
    const std::array dithers{Dither{page.palette("handheld.hex"), 72},
                             Dither{page.palette("eight.hex"), 64}, Dither{{black, white}, 220}};
    return [dithers, &page](int tick) {
        page.effects(page.camera).dither = dithers[tick / 120 % dithers.size()];
    };
}

}  // namespace gallery
