#include <rastile/core/diagnostic.hpp>

#include <algorithm>
#include <system_error>

#include "commands.hpp"
#include "common_options.hpp"
#include "core/system.hpp"
#include "raster/simd_names.hpp"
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

/// Only the window's program reads the value, so that each flag has one definition.
void declare_passed_on(Command& command, const Flag& flag) {
    // A map viewer has no files of its own, no saved games and no random numbers.
    if (flag.name == "--assets" || flag.name == "--saves" || flag.name == "--seed") return;
    const auto pass = [](const auto&...) {};
    if (!flag.name.starts_with('-')) {
        command.option(flag.name, pass, flag.help).required();
    } else if (flag.name == "--simd") {
        command.choice("--simd", pass, simd_level_names(),
                       "The SIMD instruction set (default: auto)");
    } else if (flag.value.empty()) {
        command.flag(flag.name, pass, flag.help);
    } else {
        command.list(flag.name + ' ' + flag.value, pass, flag.help);
    }
}

}  // namespace

void declare_run(Command& root) {
    Command command = root.subcommand("run", "View a map or a scene in a window, or playtest a map",
                                      "rastile run town.tmx --play", window_keys);
    run::Request unused_request;
    GameFlags unused_flags;
    for (const Flag& flag : all_flags(run::game_options(unused_request), unused_flags)) {
        declare_passed_on(command, flag);
    }
    command.on_run([command] {
        const std::vector<std::string>& words = command.arguments();
        std::vector<std::string> passed(std::ranges::find(words, "run") + 1, words.end());
        // The window's program has no such flag.
        for (const char* const quiet : {"--quiet", "-q"}) std::erase(passed, quiet);
        return hand_over_to_window(passed);
    });
}

}  // namespace rastile::cli
