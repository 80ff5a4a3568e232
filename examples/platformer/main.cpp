// Foxlight: a fox runs along the coast to light the lighthouse before dark.

#include "screens.hpp"

int main(int argc, char** argv) {
    return rastile::run_game<foxlight::Title>(argc, argv,
                                              {.name = "platformer", .title = "Foxlight"});
}
