#include <rastile/core/diagnostic.hpp>

#include <system_error>

#include "commands.hpp"
#include "core/system.hpp"

namespace rastile::cli {
namespace {

/// Loading SDL would triple the start-up time of every other command, and a CI image would need it.
int hand_over_to_window(const std::vector<std::string>& words) {
    const std::string program = (system::program_folder() / "rastile-run").string();
    const std::error_code refusal = system::hand_over(program, words);
    throw Error("no-window-program", "cannot start the window's program: " + refusal.message(),
                "install it beside rastile; it is built where SDL2 is, with RASTILE_BUILD_WINDOW",
                {program}, Failure::cannot_run);
}

}  // namespace

void declare_run(Command& root) {
    root.subcommand("run", "Open a map or a scene in a window, or walk around in it",
                    "rastile run town.tmx --play")
        .on_run_unparsed(hand_over_to_window);
}

}  // namespace rastile::cli
