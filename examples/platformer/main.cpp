// Foxlight: a fox runs along the coast to light the lighthouse before dark.

#include "screens.hpp"

int main(int argc, char** argv) {
    const rastile::GameOptions options{.name = "platformer", .title = "Foxlight"};
    return rastile::run_game(argc, argv, options, [&](rastile::Game& game) {
        menus::load_options(game, options);
        game.push<foxlight::Title>();
    });
}
