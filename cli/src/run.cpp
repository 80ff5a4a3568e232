#include <rastile/core/diagnostic.hpp>

#include <algorithm>
#include <array>
#include <sstream>
#include <system_error>

#include "commands.hpp"
#include "common_options.hpp"
#include "core/system.hpp"
#include "request.hpp"
#include "runtime/game_flags.hpp"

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

/// The help of the window's program: its usage, a line for each flag, then the keys.
std::string window_help() {
    run::Request unused;
    constexpr std::array<std::string_view, 1> arguments{"--help"};
    return parse_game_flags(run::game_options(unused), arguments).help;
}

/// Only the window's program reads the value, so that each flag has one definition.
void declare_passed_on(Command& command, const std::string& line_of_help) {
    const std::size_t gap = line_of_help.find("  ");
    const std::string form = line_of_help.substr(0, gap);
    const std::string help = line_of_help.substr(line_of_help.find_first_not_of(' ', gap));
    // A map viewer has no files of its own, no saved games and no chance.
    if (form == "--assets DIR" || form == "--saves DIR" || form == "--seed N") return;
    const auto pass = [](const auto&...) {};
    if (!form.starts_with('-')) {
        command.option(form, pass, help).required();
    } else if (form.starts_with("--simd ")) {
        command.choice("--simd", pass, simd_choices(), "The instruction set (default: auto)");
    } else if (form.find(' ') == std::string::npos) {
        command.flag(form, pass, help);
    } else {
        command.list(form, pass, help);
    }
}

}  // namespace

void declare_run(Command& root) {
    const std::string help = window_help();
    const std::size_t keys = help.rfind("\n\n") + 2;
    Command command =
        root.subcommand("run", "Open a map or a scene in a window, or walk around in it",
                        "rastile run town.tmx --play", help.substr(keys, help.size() - keys - 1));
    std::istringstream lines(help);
    for (std::string line; std::getline(lines, line);) {
        if (line.starts_with("  ")) declare_passed_on(command, line.substr(2));
    }
    command.on_run([command] {
        const std::vector<std::string>& words = command.arguments();
        return hand_over_to_window({std::ranges::find(words, "run") + 1, words.end()});
    });
}

}  // namespace rastile::cli
