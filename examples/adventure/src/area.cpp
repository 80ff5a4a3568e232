#include "area.hpp"

#include <algorithm>
#include <utility>

#include "screens.hpp"

namespace rainbell {
namespace {

LevelOptions level_options(const std::string& name) {
    return {.name = name,
            .collision = {.solid = {"water", "thicket", "wall", "timber", "dark"}},
            .in_world = true};
}

}  // namespace

Area::Area(Game& owner, Progress so_far)
    : Stage(owner),
      progress(std::move(so_far)),
      level(*this, world_file, level_options(progress.level)),
      hero(*this, progress.entrance ? *progress.entrance : level.find("Start").actor.position),
      camera(
          scene,
          {.view = game.size(), .bounds = level.bounds(), .dead_zone = {24, 12}, .smoothing = 0.85},
          {.sees = 1}),
      hud_(*this, level.map()) {
    scene.set_background(ink);
    add_scenery();
    spawn_furniture(*this);
    spawn_monsters(*this);
    progress.save(game);
}

void Area::add_scenery() {
    for (const Spawn& prop : level.take("Prop")) {
        world.add(scene.add(prop.actor), {.box = prop.own_box(), .response = Response::solid});
    }
    for (const Spawn& fire : level.take("Fire")) {
        world.add(scene.add(picture(game, "Fire", fire.actor.position, standing_z)),
                  {.box = fire.own_box(), .response = Response::solid});
    }
    for (const Spawn& tree : level.take("Tree")) scene.add(tree.actor);
    for (const Spawn& decal : level.take("Decal")) scene.edit(scene.add(decal.actor)).z = floor_z;
    for (const Spawn& ripple : level.take("Ripple"))
        scene.add(picture(game, "Ripple", ripple.actor.position, floor_z));
}

void Area::entered() {
    game.audio.play_music(
        game.assets.sound(level.map().properties.get_string("music", "sounds/meadow.ogg")));
}

void Area::update() {
    ++progress.ticks;
    hero.update();
    for (const auto& thing : things) thing->update();
    world.step();
    for (const Contact& contact : world.contacts()) {
        Thing* thing = thing_of(contact.other(hero.actor()));
        if (thing != nullptr && contact.phase != Phase::exit) thing->touched();
    }
    things.remove_if([](const auto& thing) { return thing->gone; });
    for (const auto& thing : things) thing->animate();
    camera.follow(hero.position() - Vec2{0, 8});
    hud_.show(progress, hero.position());

    if (progress.hearts <= 0 && !leaving_) {
        progress.hearts = progress.most_hearts();
        // Not `replace`, which would take only a dialogue that was opened in this tick.
        game.restart<Area>({50, Color::rgb(0x7A1F35)}, progress);
    } else if (!level.bounds().contains(snap(hero.position()))) {
        cross_edge();
    } else if (menus::wants_menu(game.input)) {
        open_pause_screen(game);
    }
}

void Area::cross_edge() {
    for (const Neighbour& neighbour : level.map().neighbours) {
        const Map& next = *game.assets.world(world_file)->find_map(neighbour.iid);
        const Rect bounds = next.pixel_bounds().moved(next.position);
        const Point feet = snap(hero.position());
        if (!bounds.contains(feet) || next.depth != level.map().depth) continue;
        // Far enough in to be seen.
        travel(next, to_vec2({std::clamp(feet.x, bounds.x + 8, bounds.right() - 8),
                              std::clamp(feet.y, bounds.y + 18, bounds.bottom() - 4)}));
    }
}

void Area::travel(const Map& destination, Vec2 entrance) {
    if (std::exchange(leaving_, true)) return;
    Progress next = progress;
    next.level = destination.name;
    next.entrance = entrance;
    game.restart<Area>({10, ink}, next);
}

Spawn Area::spawn_at(const std::string& entity_name, Vec2 position) {
    return {.object = {.class_name = entity_name},
            .box = Rect::at(snap(position) - Point{6, 10}, {12, 10}),
            .actor = {.position = position, .z = standing_z, .feet = 0}};
}

Thing* Area::thing_of(ActorId actor) const {
    for (const auto& thing : things) {
        if (thing->actor == actor && !thing->gone) return thing.get();
    }
    return nullptr;
}

std::vector<Thing*> Area::things_in(Rect box) {
    std::vector<Thing*> found;
    for (const Hit& hit : world.query_box(to_vec2(box.origin()), box.size(), {.triggers = true})) {
        if (Thing* thing = thing_of(hit.actor)) found.push_back(thing);
    }
    return found;
}

void Area::flash(const std::string& tag, Vec2 position) {
    const ActorId actor = scene.add(Actor{.position = position, .z = air_z});
    Animator animator(*this, actor, cast(game));
    animator.play(tag);
    timers.tween(
        {.ticks = 20}, [=](double) mutable { animator.play(tag); },
        [=, this] { scene.remove(actor); });
}

void Area::say(const std::string& speaker, std::vector<std::string> pages,
               const std::string& item) {
    if (pages.empty()) return;
    const bool hero_is_low = hero.position().y - camera.view().y > 118;
    game.push<Dialogue>({}, hero_is_low ? 44 : 128, speaker, std::move(pages), item);
}

void Area::remember(const std::string& deed) {
    progress.deeds.insert(deed);
    progress.save(game);
}

}  // namespace rainbell
