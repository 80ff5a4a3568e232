#include <rastile/runtime/game/run_game.hpp>

#include <fmt/core.h>

#include <cstdio>

#include "core/attempt.hpp"
#include "core/system.hpp"
#include "runtime/sdl_platform.hpp"
#include "runtime/window_loop.hpp"

namespace rastile {
namespace {

void print_to_console(const std::string& line) {
    std::fprintf(stderr, "%s\n", line.c_str());
}

/// A game that was copied without its assets is told so, and not only that a file is missing.
void start_game(Game& game, const std::string& name, const std::function<void(Game&)>& start) {
    try {
        start(game);
    } catch (const Error& error) {
        const bool was_looked_for_here = game.assets.path({}).empty();
        if (error.code() != "missing-file" || !was_looked_for_here) throw;
        Diagnostics told = error.diagnostics();
        told.front().remedy +=
            fmt::format("; if it is one of the game's, put {}.assets beside the program", name);
        throw Error(std::move(told), error.failure());
    }
}

void play_game(GameOptions options, const GameFlags& flags,
               const std::function<void(Game&)>& start) {
    if (!flags.assets.empty()) options.assets = flags.assets;
    // Before the game, whose stages may make a sound as they go.
    const auto platform = flags.headless ? nullptr : make_sdl_platform();
    Game game(options, flags.run);
    if (platform) platform->speaker().connect(game.audio);
    // Before the window opens, so that a broken file is reported without one.
    start_game(game, options.name, start);
    try {
        if (platform) {
            play_in_window(game, *platform, options.name, flags, print_to_console);
        } else {
            while (game.step()) continue;
        }
    } catch (const std::exception&) {
        // A run that ends in a fault is the one most worth playing again.
        Diagnostics unwritten;
        if (flags.run.replay.empty() && !flags.run.record.empty())
            attempt(unwritten, [&] { game.finish(); });
        for (const Diagnostic& problem : unwritten) print_to_console(to_string(problem));
        throw;
    }
    for (const Diagnostic& problem : game.saves.take_problems()) {
        print_to_console(to_string(problem));
    }
    game.finish();
}

}  // namespace

int run_game(int argc, const char* const* argv, const GameOptions& options,
             const std::function<void(Game&)>& start) {
    try {
        const std::vector<std::string> words = system::start_program(argc, argv);
        const std::vector<std::string_view> arguments(words.begin(), words.end());
        const GameFlags flags = parse_game_flags(options, arguments);
        if (flags.help.empty()) {
            play_game(options, flags, start);
        } else {
            fmt::print("{}", flags.help);
        }
        return 0;
    } catch (const Error& error) {
        print_to_console(error.what());
        return static_cast<int>(error.failure());
    } catch (const std::exception& error) {
        print_to_console(fmt::format("{}: error: {}", options.name, error.what()));
        return static_cast<int>(Failure::cannot_run);
    }
}

}  // namespace rastile
