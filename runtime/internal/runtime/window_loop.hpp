#pragma once
#include <rastile/runtime/game/game.hpp>

#include "runtime/game_flags.hpp"
#include "runtime/platform.hpp"

namespace rastile {

/// Prints a line to the console.
using Console = std::function<void(const std::string&)>;

/// A game in a window, at 60 ticks a second. It never waits, so whoever owns the main loop can
/// drive it: a `Platform`, a browser or a test.
class WindowLoop {
public:
    /// Opens the window. Screenshots are named after `name`.
    WindowLoop(Game& game, Platform& platform, std::string name, const GameFlags& flags,
               Console console);
    ~WindowLoop();

    /// Reads input, runs the ticks that are due, and shows the frame. Returns the platform's time
    /// at which the next tick is due; or nothing, once the game has ended or the player has quit.
    [[nodiscard]] std::optional<std::chrono::nanoseconds> iterate();

private:
    class Implementation;
    std::unique_ptr<Implementation> implementation_;
};

}  // namespace rastile
