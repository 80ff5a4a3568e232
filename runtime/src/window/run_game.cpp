#include "window/run_game.hpp"

#include <fmt/core.h>

#include <cstdio>

#include "core/attempt.hpp"
#include "core/system.hpp"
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

/// One run of a game's program. A browser never returns from `Platform::run_loop`, so the run ends,
/// and reports what was thrown, from inside the loop.
class GameRun {
public:
    GameRun(Platform& platform, GameOptions options)
        : platform_(platform), options_(std::move(options)) {}

    int run(int argc, const char* const* argv, const std::function<void(Game&)>& start) {
        report_failure_of([&] { begin(system::start_program(argc, argv), start); });
        if (window_) platform_.run_loop([this] { return iterate(); });
        return status_;
    }

private:
    void begin(const std::vector<std::string>& words, const std::function<void(Game&)>& start) {
        flags_ =
            parse_game_flags(options_, std::vector<std::string_view>(words.begin(), words.end()));
        if (!flags_.help.empty()) return fmt::print("{}", flags_.help);
        is_interactive_ = !flags_.headless;
        if (!flags_.assets.empty()) options_.assets = flags_.assets;
        Game& game = game_.emplace(options_, flags_.run);
        if (!flags_.headless) platform_.speaker().connect(game.audio);
        if (!flags_.headless && flags_.run.replay.empty()) name_keys(platform_, game.input);
        // Before the window opens, so that a broken file is reported without one.
        start_game(game, options_.name, start);
        owes_recording_ = flags_.run.replay.empty() && !flags_.run.record.empty();
        if (flags_.headless) {
            while (game.step()) continue;
            return finish();
        }
        window_.emplace(game, platform_, options_.name, flags_, print_to_console);
    }

    std::optional<std::chrono::nanoseconds> iterate() {
        std::optional<std::chrono::nanoseconds> due;
        report_failure_of([&] {
            due = window_->iterate();
            if (!due) finish();
        });
        return due;
    }

    void finish() {
        owes_recording_ = false;
        for (const Diagnostic& problem : game_->saves.take_problems())
            print_to_console(to_string(problem));
        game_->finish();
    }

    void report_failure_of(const std::function<void()>& work) {
        try {
            work();
        } catch (const Error& error) {
            fail(error.what(), error.failure());
        } catch (const std::exception& error) {
            fail(fmt::format("{}: error: {}", options_.name, error.what()), Failure::cannot_run);
        }
    }

    void fail(const std::string& message, Failure failure) {
        // A run that ends in a fault is the one most worth playing again.
        if (owes_recording_) report_failure_of([&] { finish(); });
        print_to_console(message);
        // A script that passed a bad flag, or `--headless`, must not be kept waiting.
        if (is_interactive_) platform_.show_fatal_error(flags_.window.title, message);
        status_ = static_cast<int>(failure);
    }

    Platform& platform_;
    GameOptions options_;
    GameFlags flags_;
    std::optional<Game> game_;
    std::optional<WindowLoop> window_;
    bool is_interactive_ = false;
    bool owes_recording_ = false;
    int status_ = 0;
};

}  // namespace

int run_game_on(Platform& platform, int argc, const char* const* argv, GameOptions options,
                const std::function<void(Game&)>& start) {
    return GameRun(platform, std::move(options)).run(argc, argv, start);
}

}  // namespace rastile
