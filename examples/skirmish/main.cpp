// Emberkeep: an isometric dungeon for one or two players. Start reading at src/dungeon.cpp.
#include "screens.hpp"

int main(int argc, char** argv) {
    const rastile::GameOptions options = emberkeep::game_options();
    return rastile::run_game(argc, argv, options, [&](rastile::Game& game) {
        menus::load_options(game, options);
        game.push<emberkeep::Title>();
    });
}
