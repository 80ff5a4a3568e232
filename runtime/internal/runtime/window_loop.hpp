#pragma once
#include <rastile/runtime/game/game.hpp>

#include "runtime/game_flags.hpp"
#include "runtime/platform.hpp"

namespace rastile {

/// Takes a line for the console.
using Console = std::function<void(const std::string&)>;

/// Opens the window, and steps `game` 60 times a second until it ends or the player leaves.
/// Screenshots are named after `name`.
void play_in_window(Game& game, Platform& platform, const std::string& name, const GameFlags& flags,
                    const Console& console);

}  // namespace rastile
