#include "commands.hpp"

// NOLINTNEXTLINE(bugprone-exception-escape): `run_command_line` catches what the commands throw.
int main(int argc, char** argv) {
    using namespace rastile::cli;
    const auto declare = [](Command& root) {
        declare_render(root);
        declare_validate(root);
        declare_diff(root);
        declare_golden(root);
        declare_run(root);
        declare_new(root);
        declare_stats(root);
        declare_bench(root);
        declare_info(root);
    };
    return run_command_line(argc, argv, "rastile",
                            "Renders, checks and compares Tiled and LDtk maps.", declare);
}
