// Plays the game with no window, and checks its rules.
#include <cstdio>

#include "../src/meadow.hpp"

/// Its hashes can be renewed whatever happens in it, so this checks that it still wins.
static bool replay_wins() {
    Game game({.name = "@NAME@", .assets = "assets"},
              {.replay = "tests/win.replay", .ignore_checkpoints = true});
    game.push<Meadow>();
    while (game.step()) {
        if (game.top<Victory>() != nullptr) return true;
    }
    std::puts("tests/win.replay no longer wins the game.");
    return false;
}

int main() {
    Game game({.assets = "assets"});
    game.push<Meadow>();
    game.step();
    const Meadow& meadow = *game.top<Meadow>();
    const std::size_t gems = meadow.gems.size();

    game.input.set_action("right", 1);
    for (int tick = 0; tick < 600; ++tick) game.step();

    const bool found_a_gem = meadow.gems.size() == gems - 1;
    const bool met_the_wall =
        meadow.level.bounds().contains(snap(meadow.scene.get(meadow.hero).position));
    if (!found_a_gem) std::puts("The hero did not pick up the gem on the path.");
    if (!met_the_wall) std::puts("The hero walked off the map.");
    return found_a_gem && met_the_wall && replay_wins() ? 0 : 1;
}
