#include "commands.hpp"

int main(int argc, char** argv) {
    using namespace rastile::cli;
    const auto declare = [](Command& root) { (void)root; };
    return run_command_line(argc, argv, "rastile",
                            "Renders, checks and compares Tiled and LDtk maps.", declare);
}
