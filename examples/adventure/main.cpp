// Rainbell: a small adventure in an LDtk world. src/area.cpp is the place to start reading.
#include "screens.hpp"

int main(int argc, char** argv) {
    const rastile::GameOptions options = rainbell::game_options();
    return rastile::run_game(argc, argv, options, [&](rastile::Game& game) {
        menus::load_options(game, options);
        game.push<rainbell::Title>();
    });
}
