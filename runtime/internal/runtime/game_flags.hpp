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
    bool seeded = false;
    bool overlay = false;
    bool headless = false;
    bool debug_keys = true;
    bool hot_reload = true;
    std::string help;  ///< If it was asked for. Then nothing else is set.
};

inline constexpr const char* window_keys =
    "Keys: Escape quits, F1 overlay, F2 CRT filter, F3 collision, F5 pause, F6 step,\n"
    "F11 full screen, F12 screenshot.";

/// The game's own flags, then those of rastile's that they do not hide, which write to `given`.
[[nodiscard]] std::vector<Flag> all_flags(const GameOptions& game, GameFlags& given);

/// `arguments` lack the program's name. Throws `bad-flag`.
[[nodiscard]] GameFlags parse_game_flags(const GameOptions& game,
                                         std::span<const std::string_view> arguments);

/// A flag whose value is a whole number within bounds.
[[nodiscard]] Flag number_flag(const std::string& name, std::int64_t lowest, std::int64_t highest,
                               std::string help, std::function<void(std::int64_t)> given);

/// Throws `bad-flag`.
[[noreturn]] void fail_on_flag(std::string message, std::string remedy);

}  // namespace rastile
