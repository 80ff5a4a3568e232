#include "keep.hpp"

#include <bit>

namespace emberkeep {

Keep::Keep(Game& owner) : Stage(owner) {
    const Size size = dungeon.level.map().size;
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            if (dungeon.has({x, y}, "crystals")) fog_.add_lamp({x, y}, 2, 64);
            if (!dungeon.has({x, y}, "torch")) continue;
            fog_.add_lamp({x, y}, 4, 115);
            add_halo(dungeon.paths.cell_centre({x, y}) - Vec2{0, 14}, 0.5);
        }
    }
    kindle(dungeon.braziers.front());
}

void Keep::add_heroes(std::size_t count) {
    const Vec2 hearth = dungeon.paths.cell_centre(dungeon.braziers.front());
    heroes.emplace_back(*this, knight, hearth + Vec2{-32, 0});
    if (count > 1) heroes.emplace_back(*this, witch, hearth + Vec2{32, 0});
}

void Keep::kindle(Point brazier) {
    const Vec2 flame = dungeon.paths.cell_centre(brazier) - Vec2{0, 16};
    std::erase(cold_braziers, brazier);
    dungeon.put(brazier, "fire");
    fog_.add_lamp(brazier, 8, 215);
    add_halo(flame, 1);
    scene.add(Emitter{.position = flame,
                      .area = {12, 4},
                      .z = spark_z,
                      .rate = 16,
                      .life_ms = {700, 1800},
                      .speed = {14, 34},
                      .angle = {245, 295},
                      .gravity = {6, -6},
                      .colors = {white, gold, Color::rgb(0xF06020), Color::rgb(0xA02020, 0)},
                      .scales = {2, 1, 1},
                      .seed = game.random.next(),
                      .capacity = 32});
}

void Keep::add_halo(Vec2 place, double size) {
    scene.add(Actor{.sprite = game.assets.sprite("halo.png"),
                    .position = place,
                    .z = halo_z,
                    .paint = {.blend = BlendMode::add},
                    .pivot = {64, 48},
                    .scale = {size, size}});
}

void Keep::burst(Vec2 place, Color color, int count) {
    const auto [entry, is_new] = sparks_.try_emplace(std::bit_cast<std::uint32_t>(color));
    if (is_new) {
        entry->second = scene.add(Emitter{.area = {6, 10},
                                          .z = spark_z,
                                          .life_ms = {250, 700},
                                          .speed = {30, 170},
                                          .gravity = {0, 110},
                                          .drag = 1,
                                          .colors = {mixed(color, white, 0.4), color, color},
                                          .scales = {2, 2, 1},
                                          .capacity = 300});
    }
    scene.emit(entry->second, count, place - Vec2{0, 12});
}

void Keep::play(const std::string& sound) {
    game.audio.play(game.assets.sound("sounds/" + sound + ".ogg"),
                    {.pitch = 0.94 + 0.12 * game.random.fraction()});
}

void Keep::add_panel(Rect area) {
    scene.add(
        Actor{.sprite = nine_slice(game.assets.sprite("panel.png"), panel_border, area.size()),
              .position = to_vec2(area.origin()),
              .z = hud_z,
              .space = Space::screen});
}

TextId Keep::say(std::string words, int y, Color color, int size) {
    return scene.add(
        Text{.value = std::move(words),
             .position = to_vec2({0, y}),
             .z = hud_z,
             .color = color,
             .style = {.size = size, .align = Align::center, .box = {game.size().width, 0}},
             .shadow = Shadow{}});
}

void Keep::look_at(Vec2 place) {
    camera_.follow(place);
    std::vector<Point> eyes;
    for (const Fighter& hero : heroes) eyes.push_back(dungeon.paths.cell_at(hero.position()));
    fog_.update(eyes);
}

}  // namespace emberkeep
