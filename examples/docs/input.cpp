// The code of the pages on input, sound and the window.
#include <rastile/rastile.hpp>

#include <array>

using namespace rastile;

namespace {

class Arena : public Stage {
public:
    explicit Arena(Game& owner) : Stage(owner) {
        game.window.title = "Arena, round 1";
        game.window.cursor = game.assets.sprite("hero.png", {0, 0, 16, 16});
        game.window.fullscreen = true;
        game.window.escape_quits = false;

        const Sound theme = game.assets.sound("chime.wav");
        game.audio.play_music(theme, true, 60);  // Loops, and fades in for a second.
        game.audio.play(game.assets.sound("chime.wav"));

        const Sound hum = game.assets.sound("chime.wav");
        engine = game.audio.play(hum, {.volume = 0.5, .loop = true});
        engine.set_pitch(1.5);
        engine.set_pan(-0.25);
    }
    ~Arena() override { engine.stop(); }

    void update() override {
        for (int index = 0; index < game.input.player_count(); ++index) {
            PlayerInput& player = game.input.player(index);
            scene.move(heroes[index], scene.position(heroes[index]) + player.direction());
            if (player.pressed("jump")) player.rumble(0.5, 10);
        }

        if (const auto mouse = game.input.mouse()) target = scene.get(camera).to_world(*mouse);

        if (game.input.pressed("menu")) game.input.set_typing(true);
        if (game.input.edit_line(name, 12)) game.input.set_typing(false);
        scene.edit(label).value = name + game.input.composition();
    }

    std::array<ActorId, 2> heroes{scene.add(Actor{}), scene.add(Actor{})};
    CameraId camera = scene.add(Camera{.position = {100, 0}, .zoom = 2});
    TextId label = scene.add(Text{});
    std::string name;
    Vec2 target;
    SoundHandle engine;
};

}  // namespace

int main() {
    GameOptions options{.name = "arena", .players = default_players(2)};
    options.actions.push_back({"map", {Control::key_m, Control::pad_back}});

    options.assets = "examples/hero/assets";
    Game game(options);
    game.push<Arena>();
    game.input.set_control(Control::key_right, 1);
    game.input.set_mouse(Point{20, 10});
    game.input.type("Zoë");
    game.step();
    const Arena& arena = *game.top<Arena>();
    const bool only_second_moved = arena.scene.position(arena.heroes[0]) == Vec2{} &&
                                   arena.scene.position(arena.heroes[1]) == Vec2{1, 0};
    return only_second_moved && arena.target == Vec2{110, 5} && arena.name == "Zoë" ? 0 : 1;
}
