#include "screens.hpp"

#include <iostream>

#include "hud.hpp"
#include "play.hpp"

namespace foxlight {
namespace {

constexpr Fade screen_fade{.ticks = 16, .color = Color::rgb(0x221830)};

menus::Look menu_look() {
    return {{4, 4, 4, 4}, Color::rgb(0xFFF4DC), Color::rgb(0xFFC838), "jump"};
}

bool is_confirmed(const Input& input) {
    return input.pressed("jump") || input.pressed("use");
}

void add_idle_fox(Coast& coast, Vec2 place, Flip flip) {
    Actor fox = coast.level.take("fox").at(0).actor;
    fox.position = place;
    fox.flip = flip;
    fox.animation = coast.sheet->animation("fox");
    coast.scene.add(fox);
}

std::string out_of(int count, int all) {
    return std::to_string(count) + " of " + std::to_string(all);
}

}  // namespace

Title::Title(Game& owner) : Coast(owner) {
    const Vec2 start = level.find("fox").actor.position;
    add_idle_fox(*this, start, Flip::none);
    camera.jump_to(start - Vec2{0, 44});

    const Sprite picture = game.assets.sprite("logo.png");
    const ActorId logo =
        scene.add(Actor{.sprite = picture,
                        .position = to_vec2({(game.size().width - picture.size().width) / 2, -50}),
                        .z = hud_z,
                        .space = Space::screen});
    timers.tween({.from = -50, .to = 14, .ticks = 50, .ease = Ease::back},
                 [this, logo](double y) { scene.edit(logo).position.y = y; });

    if (const auto record = game.saves.read("record")) {
        const auto best = static_cast<int>(record->get_int("best_ticks"));
        add_caption(*this,
                    "Runs: " + std::to_string(record->get_int("runs")) +
                        (best > 0 ? "   Best time: " + clock_text(best) : ""),
                    {0, 138});
    }
    add_caption(*this, "Night is coming, and the lighthouse is dark.", {0, 151});
    const TextId prompt = add_caption(*this, "Arrows move.  Space jumps.  Press Space!", {0, 164});
    scene.edit(prompt).color = Color::rgb(0xFFC838);
}

void Title::entered() {
    game.window.escape_quits = true;
    game.audio.play_music(game.assets.sound("sounds/meadow.mod"));
}

void Title::update() {
    Coast::update();
    if (game.input.pressed("menu"))
        return game.push<menus::Options>({}, menu_look(), default_actions());
    if (!is_confirmed(game.input)) return;
    game.window.escape_quits = false;
    sound("lantern");
    SaveData record = game.saves.read("record").value_or(SaveData{});
    record["runs"] = record.get_int("runs") + 1;
    game.saves.write("record", record);
    game.replace<Play>(screen_fade);
}

void open_pause_screen(Game& game) {
    game.push<menus::Pause>({}, menu_look(), default_actions(),
                            [](Game& paused) { paused.restart<Title>(screen_fade); });
}

Ending::Ending(Game& owner, Score score) : Coast(owner), score_(score) {
    const Vec2 door = level.find("lighthouse").actor.position;
    lamp_ = door - Vec2{0, 102};
    add_idle_fox(*this, door - Vec2{32, 0}, Flip::none);
    camera.jump_to(door - Vec2{40, 54});
    scene.edit(level.layer("items").tiles).visible = false;

    const ShapeId night = scene.add(Shape{.figure = Figure::rectangle(Rect::at({}, game.size())),
                                          .z = hud_z - 3,
                                          .blend = BlendMode::multiply,
                                          .space = Space::screen});
    timers.tween({.ticks = 150}, [this, night](double dark) {
        scene.edit(night).color = Color::rgb(0x8088D0, static_cast<std::uint8_t>(255 * dark));
        scene.edit(level.layer("sky").image).paint.opacity =
            static_cast<std::uint8_t>(255 - 255 * dark);
    });
    timers.after(90, [this] {
        sound("gem");
        add_glow(lamp_);
        add_glow(lamp_);
        beam_ = scene.add(Actor{.sprite = game.assets.sprite("beam.png"),
                                .position = lamp_,
                                .z = hud_z - 2,
                                .paint = {.blend = BlendMode::add},
                                .pivot = {0, 40}});
        timers.every(16, [this] { spark("sparkle", lamp_ + rotated({24, 0}, beam_degrees_ * 9)); });
    });
    timers.after(170, [this] { show_score(); });
}

void Ending::entered() {
    game.audio.play_music(game.assets.sound("sounds/lullaby.mod"));
    SaveData record = game.saves.read("record").value_or(SaveData{});
    record["best_ticks"] =
        std::min<std::int64_t>(record.get_int("best_ticks", INT32_MAX), score_.ticks);
    game.saves.write("record", record);
}

void Ending::show_score() {
    const std::string tally = "Coins: " + out_of(score_.coins, score_.all_coins) +
                              "\nGems: " + out_of(score_.gems, score_.all_gems) +
                              "\nTime: " + clock_text(score_.ticks);
    add_panel(*this, {12, 58, 122, 62});
    scene.edit(add_caption(*this, "The light is lit!", {22, 64}, Align::start)).color =
        Color::rgb(0xFFC838);
    add_caption(*this, tally, {22, 80}, Align::start);
    add_caption(*this, "Now everyone can find the way home.  Press Space.", {0, 164});
    std::cout << "The light is lit!\n" << tally << '\n';
    score_shown_ = true;
}

void Ending::update() {
    if (menus::wants_menu(game.input)) return open_pause_screen(game);
    Coast::update();
    if (beam_) {
        beam_degrees_ += 0.75;
        scene.edit(beam_).scale.x = direction(beam_degrees_).x;
    }
    if (score_shown_ && is_confirmed(game.input)) game.replace<Title>(screen_fade);
}

}  // namespace foxlight
