#pragma once
#include <rastile/runtime/game/game_options.hpp>

#include <span>

#include "runtime/platform.hpp"

namespace rastile {

/// What a game's command line asks for.
struct GameFlags {
    RunOptions run;
    std::filesystem::path assets;
    WindowOptions window;
    bool overlay = false;
    bool headless = false;
    std::string help;  ///< If it was asked for. Then nothing else is set.
};

/// `arguments` lack the program's name. Throws `bad-flag`.
[[nodiscard]] GameFlags parse_game_flags(const GameOptions& game,
                                         std::span<const std::string_view> arguments);

/// A flag whose value is a whole number within bounds.
[[nodiscard]] Flag number_flag(const std::string& name, std::int64_t lowest, std::int64_t highest,
                               std::string help, std::function<void(std::int64_t)> given);

/// Throws `bad-flag`.
[[noreturn]] void fail_on_flag(std::string message, std::string remedy);

}  // namespace rastile
