#include <rastile/core/diagnostic.hpp>

#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "commands.hpp"
#include "core/program.hpp"

namespace rastile::cli {
namespace {

/// Loading SDL would triple the start-up time of every other command, and a CI image would need it.
int hand_over_to_window(std::vector<std::string> words) {
    const std::string program = (program_folder() / "rastile-run").string();
    words.insert(words.begin(), program);
    std::vector<char*> arguments(words.size() + 1);
    for (std::size_t index = 0; index < words.size(); ++index) {
        arguments[index] = words[index].data();
    }
    execvp(program.c_str(), arguments.data());
    throw Error("no-window-program",
                "cannot start the window's program: " + std::generic_category().message(errno),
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
