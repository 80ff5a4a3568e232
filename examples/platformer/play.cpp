#include "play.hpp"

#include "screens.hpp"

namespace foxlight {

Play::Play(Game& owner)
    : Coast(owner), door_(scene.add(Actor{.position = level.find("lighthouse").actor.position})) {
    world.add(door_, {.box = {-2, -120, 4, 120}});
    // Beyond a map is empty, so its two ends need walls.
    const Rect bounds = level.bounds();
    for (const int x : {bounds.x - 16, bounds.right()}) {
        world.add(scene.add(Actor{.position = to_vec2({x, bounds.y})}),
                  {.box = {0, -256, 16, bounds.height + 256}, .response = Response::solid});
    }
    hud_.show(score_, fox_.hearts());
    follow_fox();
}

Score Play::count_treasure() const {
    Score score{.all_gems = static_cast<int>(level.map().objects_of_class("gem").size())};
    for (const Tile tile : level.tiles("items").copy_tiles().tiles) {
        if (class_of(tile) == "coin" || class_of(tile) == "crate") ++score.all_coins;
    }
    return score;
}

void Play::update() {
    if (menus::wants_menu(game.input)) return open_pause_screen(game);
    Coast::update();
    for (const auto& thing : things_) thing->update();
    fox_.update();

    world.step();
    for (const TileContact& contact : world.tile_contacts()) {
        if (contact.actor == fox_.actor() && contact.phase != Phase::exit) touch_tile(contact);
    }
    for (const Contact& contact : world.contacts()) {
        if (contact.phase != Phase::exit) touch_actor(contact.other(fox_.actor()));
    }
    std::erase_if(things_, [&](const auto& thing) { return !scene.contains(thing->actor); });

    ++score_.ticks;
    hud_.show(score_, fox_.hearts());
    follow_fox();
}

void Play::touch_tile(const TileContact& contact) {
    const std::string_view kind = class_of(contact.tile);
    const Vec2 middle = to_vec2(contact.cell * 16 + Point{8, 8});
    if (kind == "thorns") fox_.hurt(middle);

    const bool breaks = kind == "crate" && contact.normal.y > 0;
    if (breaks) {
        sound("crate");
        spray("splinter", middle, 4);
        camera.shake(1, 6);
    }
    if (breaks || kind == "coin") {
        world.cells(contact.placement).set(contact.cell, no_tile);
        ++score_.coins;
        sound("coin");
        spark("sparkle", middle);
    }
}

void Play::touch_actor(ActorId other) {
    if (other == door_) game.replace<Ending>({.ticks = 40}, score_);
    for (const auto& thing : things_) {
        if (thing->actor == other) thing->meet(fox_, score_);
    }
}

void Play::follow_fox() {
    look_ahead_ += std::clamp(28.0 * fox_.facing() - look_ahead_, -1.0, 1.0);
    camera.follow(fox_.position() + Vec2{look_ahead_, -18});

    // A false wall turns to glass while the fox is behind it.
    const Point cell = snap((fox_.position() - Vec2{0, 8}) * (1.0 / 16));
    const bool is_behind = level.tiles("secrets").get(cell) != no_tile;
    std::uint8_t& opacity = scene.edit(level.layer("secrets").tiles).paint.opacity;
    opacity = static_cast<std::uint8_t>(std::clamp(opacity + (is_behind ? -12 : 12), 48, 255));
}

}  // namespace foxlight
