#include "battle.hpp"

#include "screens.hpp"

namespace emberkeep {
namespace {

constexpr int heart_icon = 0;
constexpr int flame_icon = 1;
constexpr int skull_icon = 2;
constexpr int safe_ticks = 60;  // For a hero, after a blow.
constexpr double leash = 300;   // It keeps both heroes on the screen.

bool is_alive(const Fighter& fighter) {
    return fighter.health > 0;
}

}  // namespace

Battle::Battle(Game& owner, Names names) : Keep(owner), names_(std::move(names)) {
    add_heroes(names_.size());
    add_panel({3, 3, 66, 6 + 22 * static_cast<int>(names_.size())});
    add_panel({315, 3, 66, 47});
    for (std::size_t player = 0; player < names_.size(); ++player) {
        trails_.emplace_back(dungeon.paths);
        doubles_.push_back(scene.add(Actor{}));
        const int top = 6 + 22 * static_cast<int>(player);
        scene.add(Text{.value = names_[player],
                       .position = to_vec2({8, top}),
                       .z = hud_z,
                       .color = mixed(heroes[player].breed->splinters, white, 0.4),
                       .shadow = Shadow{}});
        add_gauge(heart_icon, knight.health, {7, top + 11},
                  [this, player] { return heroes[player].health; });
    }
    const int rooms = static_cast<int>(dungeon.braziers.size());
    add_gauge(flame_icon, rooms, {321, 7},
              [this, rooms] { return rooms - static_cast<int>(cold_braziers.size()); });
    add_chart({319, 17});

    for (const Point room : cold_braziers) {
        for (int count = 2 + static_cast<int>(names_.size()) + room.x / 16; count > 0; --count)
            spawn(game.random.chance(0.6) ? skeleton : bat, room);
    }
    announce("Clear each room, and light its brazier.");
}

void Battle::entered() {
    game.window.escape_quits = false;
    game.audio.play_music(game.assets.sound("sounds/skirmish.ogg"));
}

void Battle::update() {
    if (menus::wants_menu(game.input)) return open_pause_screen(game);
    ++ticks_;
    for (std::size_t player = 0; player < heroes.size(); ++player) steer_hero(player);
    for (Fighter& monster : monsters) steer_monster(monster);
    world.step();

    for (const Fighter& monster : monsters) {
        if (is_alive(monster)) continue;
        ++slain_;
        play("shatter");
        burst(monster.position(), monster.breed->splinters, 20 + 10 * monster.breed->health);
        scene.remove(monster.actor());
    }
    std::erase_if(monsters, std::not_fn(is_alive));
    if (cold_braziers.empty() && monsters.empty()) end(true);
    if (std::ranges::none_of(heroes, is_alive)) end(false);
    look_at((heroes.front().position() + heroes.back().position()) * 0.5 - Vec2{0, 10});
}

void Battle::update_frozen() {
    if (menus::wants_menu(game.input)) open_pause_screen(game);
}

void Battle::steer_hero(std::size_t player) {
    // Alone, a player has the whole keyboard, any controller and the touch screen.
    const ActionSet& shared = game.input;
    const ActionSet& input =
        heroes.size() == 1 ? shared : game.input.player(static_cast<int>(player));
    Fighter& hero = heroes[player];
    Vec2 way = input.direction();
    const Vec2 to_partner = hero.way_to(heroes[heroes.size() - 1 - player].position());
    if (length(to_partner) > leash && dot(way, to_partner) < 0) way = {};

    if (hero.act(way, is_alive(hero) && input.held("strike"))) land_blow(hero, monsters);
    trails_[player].set_target(dungeon.paths.cell_at(hero.position()));
    // A fallen hero walks on as a ghost.
    const bool blinks = hero.ticks_since_hurt < safe_ticks && hero.ticks_since_hurt % 8 >= 4;
    scene.edit(hero.actor()).paint.opacity = blinks || !is_alive(hero) ? 100 : 255;
    Actor& faint = scene.edit(doubles_[player]) = scene.get(hero.actor());
    faint.z = halo_z;
    faint.paint.opacity /= 3;

    const auto brazier = std::ranges::find_if(cold_braziers, [&](Point cell) {
        return length(hero.way_to(dungeon.paths.cell_centre(cell))) < 36;
    });
    if (brazier == cold_braziers.end() || !is_alive(hero)) return;
    if (std::ranges::none_of(monsters, &Fighter::awake)) return light(*brazier);
    announce("It will not catch while monsters are about.");
}

/// A monster wakes when it is seen, and from then on takes the shortest way to the nearest hero.
void Battle::steer_monster(Fighter& monster) {
    const Point cell = dungeon.paths.cell_at(monster.position());
    const bool seen = fog_.in_sight(cell);
    scene.edit(monster.actor()).visible = seen;
    monster.awake = monster.awake || seen;
    if (!monster.awake) return;

    const auto steps_to = [&](std::size_t player) {
        return is_alive(heroes[player]) ? trails_[player].distance(cell).value_or(1e3) : 1e6;
    };
    const std::size_t prey = steps_to(0) <= steps_to(heroes.size() - 1) ? 0 : 1;
    Vec2 goal = heroes[prey].position();
    const bool close = length(monster.way_to(goal)) < monster.breed->reach - 4;
    if (const auto next = trails_[prey].next_step(cell); next && !close)
        goal = dungeon.paths.cell_centre(*next);
    if (monster.act(normalized(monster.way_to(goal)), close)) land_blow(monster, heroes);
}

void Battle::land_blow(const Fighter& striker, std::vector<Fighter>& targets) {
    const bool on_heroes = &targets == &heroes;
    play("swing");
    for (int index = 0; index < std::ssize(targets); ++index) {
        Fighter& target = targets[index];
        if (!is_alive(target) || !striker.reaches(target)) continue;
        if (on_heroes && target.ticks_since_hurt < safe_ticks) continue;
        target.take_blow(striker);
        burst(target.position(), target.breed->splinters, 10);
        play(on_heroes ? "hurt" : "hit");
        camera_.shake(on_heroes ? 4 : 2, 8);
        freeze(on_heroes ? 4 : 1);
        if (on_heroes) game.input.player(index).rumble(0.7, 12);
    }
}

void Battle::light(Point brazier) {
    kindle(brazier);
    burst(dungeon.paths.cell_centre(brazier), gold, 80);
    play("kindle");
    for (Fighter& hero : heroes) hero.health = hero.breed->health;
    if (!cold_braziers.empty()) return announce("The fire heals you.");

    // Those who were never found are left in peace, and the king comes with a guard of his own.
    for (const Fighter& monster : std::exchange(monsters, {})) scene.remove(monster.actor());
    for (const Breed* breed : {&king, &bat, &bat, &bat, &skeleton, &skeleton}) {
        spawn(*breed, brazier);
        monsters.back().awake = true;
        burst(monsters.back().position(), bat.splinters, 40);
    }
    add_gauge(skull_icon, king.health, {102, 202}, [this] {
        return !monsters.empty() && monsters.front().breed == &king ? monsters.front().health : 0;
    });
    announce("The Bone King wakes!");
    play("roar");
    camera_.shake(5, 50);
}

/// Puts a monster in a free cell of a room.
void Battle::spawn(const Breed& breed, Point room) {
    Vec2 place;
    do {
        place = dungeon.paths.cell_centre(
            room + nearest_pixel(direction(game.random.between(0, 359)) * 3));
    } while (!world.query_box(place - Vec2{5, 3}, {10, 6}).empty());
    monsters.emplace_back(*this, breed, place);
}

void Battle::end(bool won) {
    if (std::exchange(over_, true)) return;
    game.audio.stop_music(40);
    timers.after(30, [this, won, seconds = ticks_ / ticks_per_second] {
        game.replace<Ending>({20, won ? white : black}, Outcome{names_, won, slain_, seconds});
    });
}

void Battle::announce(std::string words) {
    scene.edit(news_).value = std::move(words);
    timers.cancel(news_timer_);
    news_timer_ = timers.after(120, [this] { scene.edit(news_).value.clear(); });
}

/// The map of what has been seen, with a dot for each hero.
void Battle::add_chart(Point corner) {
    scene.add(
        Actor{.position = to_vec2(corner), .z = hud_z, .space = Space::screen, .live = fog_.chart});
    for (const Fighter& hero : heroes) {
        const auto picture = std::make_shared<LivePicture>(Size{2, 2}, hero.breed->splinters);
        const ActorId mark = scene.add(Actor{.z = hud_z, .space = Space::screen, .live = picture});
        timers.every(1, [=, this, &hero] {
            scene.edit(mark).position = to_vec2(corner + Fog::on_chart(hero.position()));
        });
    }
}

/// A row of icons, of which the first `lit()` are bright.
void Battle::add_gauge(int icon, int count, Point corner, const std::function<int()>& lit) {
    const auto icons = game.assets.sheet("icons.png", {.tile = {9, 9}});
    for (int index = 0; index < count; ++index) {
        const ActorId actor = scene.add(Actor{
            .position = to_vec2(corner + Point{9 * index, 0}), .z = hud_z, .space = Space::screen});
        timers.every(1, [=, this] {
            scene.edit(actor).sprite = icons->sprite(2 * icon + (index < lit() ? 1 : 0));
        });
    }
}

}  // namespace emberkeep
