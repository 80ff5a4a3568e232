#pragma once
#include <rastile/runtime/game/input.hpp>
#include <rastile/runtime/game/window.hpp>
#include <rastile/runtime/renderer.hpp>

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace rastile {

/// A command-line flag that a game adds. It overrides a built-in flag of the same name, so flags
/// that a later rastile adds cannot break the game.
struct Flag {
    std::string name;  ///< Such as `--level`. Without dashes, it is a required positional argument.
    std::string value;  ///< The name of its value in `--help`. Empty if it takes none.
    std::string help;
    std::function<void(const std::string& value)> given;  ///< Handles it; may throw an `Error`.
};

/// A game's fixed settings.
struct GameOptions {
    /// Identifies the game in saves, replays and folder names. ASCII letters, digits, `-` and `_`.
    std::string name = "game";
    std::string title;    ///< The window's title. By default, the name.
    Size size{320, 180};  ///< The resolution, in pixels. The window scales it by a whole number.
    /// The assets folder: by default `NAME.assets` beside the program, or else the working folder.
    std::filesystem::path assets;
    std::vector<Action> actions = default_actions();
    double dead_zone = default_dead_zone;  ///< See `Input`.
    int save_version = 1;  ///< Raise it when saves change their meaning. Newer ones are refused.
    bool crt = false;      ///< Start with the CRT filter on.
    std::vector<Flag> flags;
    // These two are on during development and off in a shipped game, unless they are set.
    std::optional<bool> debug_keys;  ///< F1, F3, F5, F6 and F12: overlays, pause and screenshots.
    std::optional<bool> hot_reload;  ///< Load assets again when their files change.
    /// For local multiplayer: the actions of each player, such as `default_players(2)`.
    std::vector<std::vector<Action>> players;
};

/// The settings of one run of a game, usually from its command line. Empty paths are not used.
struct RunOptions {
    RenderOptions render;
    std::int64_t frames = 0;  ///< Stop after this many frames. 0 for no limit.
    std::uint32_t seed = 0;   ///< The seed of `Game::random`. A replay has its own.
    /// The folder for saves. Without it, and during a replay, saves are kept in memory.
    std::filesystem::path saves;

    std::filesystem::path replay;
    /// Play the replay even where frames differ from those recorded. `record` implies it.
    bool ignore_checkpoints = false;

    // `Game::finish` writes these. A recording is also kept up to date in each tick.
    std::filesystem::path record;
    std::filesystem::path screenshot;  ///< A PNG of the last frame.
    std::filesystem::path gif;
    std::filesystem::path stats;

    WindowMode window;  ///< How `Game::window` starts. A replay has its own.
};

}  // namespace rastile
