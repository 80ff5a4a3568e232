#pragma once
#include <rastile/runtime/game/input.hpp>
#include <rastile/runtime/renderer.hpp>

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace rastile {

/// A command-line flag of a game's own. It hides one of rastile's that has the same name, so those
/// that a later release adds cannot break a game.
struct Flag {
    std::string name;   ///< Such as `--level`. Without dashes, it is an argument that is required.
    std::string value;  ///< What the help calls its value. Empty if it takes none.
    std::string help;
    std::function<void(const std::string& value)> given;  ///< It may throw an `Error`.
};

/// What a game is.
struct GameOptions {
    /// Marks its saves and replays, and names its folders. ASCII letters, digits, `-` and `_`.
    std::string name = "game";
    std::string title;    ///< Of the window. By default, the name.
    Size size{320, 180};  ///< Of a frame, in pixels. The window scales it by a whole number.
    /// By default `NAME.assets` beside the program, if there is one, and else the working folder.
    std::filesystem::path assets;
    std::vector<Action> actions = default_actions();
    double dead_zone = default_dead_zone;  ///< See `Input`.
    int save_version = 1;  ///< Raise it when saves change their meaning. Newer ones are refused.
    bool crt = false;      ///< Start with the CRT look.
    std::vector<Flag> flags;
};

/// How a game is run this time: what its command line says. Empty paths are not used.
struct RunOptions {
    RenderOptions render;
    std::int64_t frames = 0;  ///< Stop after so many. 0 for no limit.
    std::uint32_t seed = 0;   ///< Of `Game::random`. A replay has its own.
    /// Without it, and during a replay, saves are kept in memory.
    std::filesystem::path saves;

    std::filesystem::path replay;
    /// Play the replay even where frames differ from those recorded. `record` implies it.
    bool ignore_checkpoints = false;

    // `Game::finish` writes these.
    std::filesystem::path record;
    std::filesystem::path screenshot;  ///< Of the last frame.
    std::filesystem::path gif;
    std::filesystem::path stats;
};

}  // namespace rastile
