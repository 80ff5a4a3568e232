// Checks the game from outside. With --record, it writes playthrough.replay afresh instead.
#include <iostream>
#include <stdexcept>

#include "area.hpp"
#include "bot.hpp"
#include "screens.hpp"

namespace rainbell {
namespace {

void expect(bool holds, const std::string& claim) {
    if (!holds) throw std::runtime_error("it is not true that " + claim);
}

GameOptions options_in(const std::filesystem::path& folder) {
    GameOptions options = game_options();
    options.assets = folder / "assets";
    return options;
}

void hold(Game& game, std::string_view action, int ticks) {
    game.input.set_action(action, 1);
    while (ticks-- > 0) game.step();
    game.input.set_action(action, 0);
    game.step();
}

void check_replay(const std::filesystem::path& folder) {
    Game game(options_in(folder), {.replay = folder / "playthrough.replay"});
    game.push<Title>();
    std::set<std::uint64_t> pictures;
    std::set<std::string> levels;
    while (game.step()) {
        if (game.ticks() % 8 == 0) pictures.insert(hash_pixels(game.frame()));
        if (const Area* area = game.top<Area>()) levels.insert(area->progress.level);
    }
    expect(game.top<Ending>() != nullptr, "the playthrough reaches the ending");
    expect(levels.size() == game.assets.world(world_file)->maps.size(), "it visits every level");
    expect(pictures.size() >= 300, "it has 300 different frames");
}

void check_gate_and_save(const std::filesystem::path& folder) {
    Game game(options_in(folder));
    const Vec2 before_gate{640, 352};
    game.push<Area>({}, Progress{.level = "Tinder_Woods", .entrance = before_gate});
    hold(game, "up", 40);
    hold(game, "act", 1);
    expect(game.top<Dialogue>() != nullptr, "a gate stays locked without a key");

    game.restart<Area>(
        {}, Progress{.level = "Tinder_Woods", .entrance = before_gate, .hearts = 2, .keys = 1});
    hold(game, "up", 40);
    hold(game, "act", 1);
    game.restart<Title>();
    hold(game, "left", 2);
    hold(game, "act", 50);
    const Progress resumed = game.top<Area>()->progress;
    expect(resumed.level == "Tinder_Woods" && resumed.hearts == 2 && resumed.keys == 0,
           "Continue resumes the saved game");
    hold(game, "up", 90);
    expect(game.top<Area>()->progress.level == "Lily_Mere", "an opened gate stays open");
}

void check_fainting(const std::filesystem::path& folder) {
    Game game(options_in(folder));
    const Vec2 by_the_king{224, 150};
    game.push<Area>({}, Progress{.level = "Crypt", .entrance = by_the_king, .hearts = 1});
    game.step();
    for (const Area* first = game.top<Area>(); game.top<Area>() == first && game.ticks() < 900;)
        game.step();
    const Area& next = *game.top<Area>();
    expect(game.ticks() < 900 && next.progress.hearts == 3 && next.hero.position() == by_the_king,
           "Pip faints at the last heart, and wakes at the level's entrance");
}

void record(const std::filesystem::path& folder) {
    Game game(options_in(folder), {.record = folder / "playthrough.replay"});
    game.push<Title>();
    play_through(game);
    game.finish();  // First, so that a run that went astray can be watched.
    expect(game.top<Ending>() != nullptr, "the bot reaches the ending");
}

}  // namespace
}  // namespace rainbell

int main(int argc, char** argv) try {
    using namespace rainbell;
    if (argc == 2 && std::string_view(argv[1]) == "--record") {
        record(GAME_FOLDER);
    } else {
        for (const auto check : {check_replay, check_gate_and_save, check_fainting})
            check(GAME_FOLDER);
    }
} catch (const std::exception& failure) {
    std::cerr << failure.what() << '\n';
    return 1;
}
