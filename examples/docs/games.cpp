#include <rastile/rastile.hpp>

#include <cstdio>
#include <random>

using namespace rastile;
namespace fs = std::filesystem;

class Menu : public Stage {
public:
    explicit Menu(Game& owner) : Stage(owner) {
        see_through = true;
        const Sprite frame = game.assets.sprite("panel.png");
        scene.add(Actor{.sprite = nine_slice(frame, {3, 3, 3, 3}, {120, 40}),
                        .position = {100, 70},
                        .space = Space::screen});
        scene.add(Text{.value = "Paused", .position = {144, 84}});
    }

    void update() override {
        if (game.input.pressed("menu")) game.pop();
    }
};

class Meadow : public Stage {
public:
    explicit Meadow(Game& owner) : Stage(owner) {
        for (const Spawn& spawn : level.take("gem")) {
            const ActorId gem = scene.add(spawn.actor);
            world.add(gem, {.box = spawn.own_box()});
        }

        game.saves.write("progress", {{"room", "cave"}, {"keys", 2}});
        if (const auto save = game.saves.read("progress")) keys = save->get_int("keys");

        SaveData hero{{"name", "Zoë"}};
        hero.set("bag", SaveList{"lamp", "rope"});
        game.saves.write("hero", hero);
        for (const SaveItem& item : game.saves.read("hero").value_or(SaveData{}).get_list("bag"))
            bag.push_back(item.get_string());

        timers.tween({.from = 12, .to = 1, .ticks = 30, .ease = Ease::out}, [this](double size) {
            scene.edit(camera.id()).effects->mosaic = static_cast<int>(size);
        });
    }

    void update() override {
        if (game.input.pressed("right")) game.push<Menu>();
    }

    Level level{*this, "meadow.tmx"};
    FollowCamera camera{scene, {.view = game.size()}};
    std::int64_t keys = 0;
    std::vector<std::string> bag;
};

bool plays_to_the_menu(const fs::path& folder) {
    Game game({.name = "demo", .assets = folder}, {.record = folder / "bot.replay"});
    game.push<Meadow>();
    while (game.step() && game.ticks() < 60) game.input.set_action("right", 1);
    game.finish();  // Writes the replay.

    const bool paused = game.top<Menu>() != nullptr;
    game.pop();
    return paused && game.step() && game.top<Meadow>()->keys == 2 &&
           game.top<Meadow>()->bag.size() == 2 && exists(folder / "bot.replay");
}

int main() try {
    const fs::path folder =
        fs::temp_directory_path() / ("rastile-docs-" + std::to_string(std::random_device()()));
    fs::copy("examples/hero/assets", folder);
    save_png(folder / "panel.png", Image({8, 8}, premultiply(black)));
    const bool played = plays_to_the_menu(folder);
    fs::remove_all(folder);
    return played ? 0 : 1;
} catch (const std::exception& error) {
    std::puts(error.what());
    return 1;
}
