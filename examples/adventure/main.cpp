// Rainbell: a small adventure in an LDtk world. src/area.cpp is the place to start reading.
#include "screens.hpp"

int main(int argc, char** argv) {
    return rastile::run_game<rainbell::Title>(argc, argv, rainbell::game_options());
}
