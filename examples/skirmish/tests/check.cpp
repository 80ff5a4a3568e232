// Plays the game through its input. With --record [SEED], a bot writes playthrough.replay afresh.
#include <iostream>
#include <stdexcept>

#include "screens.hpp"

namespace emberkeep {
namespace {

const char* const playthrough = GAME_FOLDER "/playthrough.replay";

void require(bool holds, const std::string& claim) {
    if (!holds) throw std::runtime_error("expected that " + claim);
}

GameOptions tested_options() {
    GameOptions options = game_options();
    options.assets = GAME_FOLDER "/assets";
    return options;
}

void idle(Game& game, int ticks) {
    for (int tick = 0; tick < ticks; ++tick) game.step();
}

void tap(Game& game, std::string_view action, int then_wait) {
    game.input.set_action(action, 1);
    game.step();
    game.input.set_action(action, 0);
    idle(game, then_wait);
}

/// The awake monster that is nearest to the first hero, or else the nearest cold brazier.
Vec2 goal_of_bots(Battle& battle) {
    NavGrid& paths = battle.dungeon.paths;
    std::vector<Vec2> goals;
    for (const Fighter& monster : battle.monsters) {
        if (monster.awake) goals.push_back(monster.position());
    }
    if (goals.empty()) {
        for (const Point cell : battle.cold_braziers) goals.push_back(paths.cell_centre(cell));
    }
    const Vec2 leader = battle.heroes.front().position();
    const auto distance = [&](Vec2 place) {
        DistanceField field(paths);
        field.set_target(paths.cell_at(place));
        return field.distance(paths.cell_at(leader)).value_or(0);
    };
    return goals.empty() ? leader : std::ranges::min(goals, {}, distance);
}

/// Walks to the goal, the second hero behind the first, and strikes at whatever is in the way.
void steer_bot(Battle& battle, int player, Vec2 goal) {
    const Fighter& hero = battle.heroes[player];
    NavGrid& paths = battle.dungeon.paths;
    DistanceField field(paths);
    field.set_target(paths.cell_at(goal));
    const auto next = field.next_step(paths.cell_at(hero.position()));
    const auto foe = std::ranges::find_if(battle.monsters, [&](const Fighter& monster) {
        return length(hero.way_to(monster.position())) < 38;
    });
    const bool fights = foe != battle.monsters.end();
    if (next) goal = paths.cell_centre(*next);
    const bool waits = player == 1 && length(hero.way_to(battle.heroes[0].position())) < 26;
    const Vec2 way =
        waits && !fights ? Vec2{} : normalized(hero.way_to(fights ? foe->position() : goal));
    // As on keys, each direction is held or not.
    PlayerInput& input = battle.game.input.player(player);
    input.set_action("left", way.x < -0.38 ? 1 : 0);
    input.set_action("right", way.x > 0.38 ? 1 : 0);
    input.set_action("up", way.y < -0.38 ? 1 : 0);
    input.set_action("down", way.y > 0.38 ? 1 : 0);
    input.set_action("strike", fights ? 1 : 0);
}

void record(std::uint32_t seed) {
    Game game(tested_options(), {.seed = seed, .record = playthrough});
    game.push<Title>();
    idle(game, 30);
    tap(game, "right", 15);
    tap(game, "strike", 8);
    for (const auto& name : {Names{"Z", "o", "ë"}, Names{"K", "i", "t"}}) {
        for (const std::string& letter : name) {
            game.input.type(letter);
            idle(game, 7);
        }
        game.input.type(Control::key_enter);
        idle(game, 5);
    }
    while (game.top<Ending>() == nullptr && game.ticks() < 3000 && game.step()) {
        if (auto* battle = game.top<Battle>()) {
            const Vec2 goal = goal_of_bots(*battle);
            for (const int player : {0, 1}) steer_bot(*battle, player, goal);
        }
    }
    idle(game, 80);
    game.finish();
    std::cout << game.ticks() << " frames\n";
    require(game.top<Ending>() != nullptr && game.top<Ending>()->outcome.won, "the bots win");
}

/// The tests that every example has check its frames, so here they are one pixel.
void check_playthrough() {
    Game game(tested_options(), {.replay = playthrough, .ignore_checkpoints = true});
    game.resize({1, 1});
    game.push<Title>();
    while (game.step()) continue;
    const Ending* ending = game.top<Ending>();
    require(ending != nullptr && ending->outcome.won, "the playthrough is won");
    require(ending->outcome.names == Names{"Zoë", "Kit"}, "both names were typed");
}

void check_dungeons() {
    Game game(tested_options());
    for (int round = 0; round < 3; ++round) {
        Stage stage(game);
        Dungeon dungeon(stage);
        DistanceField field(dungeon.paths);
        field.set_target(dungeon.braziers.front());
        const Rect cells = dungeon.level.tiles("walls").bounds();
        for (int index = 0; index < cells.area(); ++index) {
            const Point cell{index % cells.width, index / cells.width};
            require(!dungeon.paths.is_open(cell) || field.distance(cell).has_value(),
                    "every open cell of a dungeon can be reached");
        }
    }
}

/// The page's touch controls set the shared actions, and nothing else.
void check_touch_and_chase() {
    Game game(tested_options());
    game.push<Title>();
    tap(game, "strike", 1);
    tap(game, "strike", 20);
    auto* battle = game.top<Battle>();
    require(battle != nullptr, "the name can be skipped");
    Fighter& hero = battle->heroes.front();
    const Vec2 start = hero.position();
    tap(game, "left", 1);
    require(hero.position().x < start.x, "a lone hero follows the shared actions");

    // The straight line from this corner of the next room to the hero crosses two walls.
    const Point corner = battle->dungeon.braziers[3] + Point{-4, -1};
    battle->monsters.emplace_back(*battle, bat, battle->dungeon.paths.cell_centre(corner)).awake =
        true;
    hero.health = 1;
    while (game.top<Battle>() != nullptr && game.ticks() < 500) game.step();
    require(game.top<Ending>() != nullptr && !game.top<Ending>()->outcome.won,
            "a monster finds its way round the walls, and the game is lost");
}

}  // namespace
}  // namespace emberkeep

int main(int argc, char** argv) try {
    using namespace emberkeep;
    if (argc > 1 && std::string_view(argv[1]) == "--record") {
        record(argc > 2 ? std::stoul(argv[2]) : 1);
        return 0;
    }
    check_dungeons();
    check_touch_and_chase();
    check_playthrough();
} catch (const std::exception& failure) {
    std::cerr << failure.what() << '\n';
    return 1;
}
