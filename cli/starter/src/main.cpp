#include "meadow.hpp"

int main(int argc, char** argv) {
    return run_game<Meadow>(argc, argv, {.name = "@NAME@"});
}
