#pragma once
#include <rastile/runtime/game/game.hpp>

#include <functional>

namespace rastile {

/// All of a game's `main`: reads the flags that every game takes, calls `start` to push the first
/// stage, and plays in a window or headless. Gives the exit status; errors go to standard error.
/// It is the one function that needs the library `rastile::rastile`, and with it SDL.
[[nodiscard]] int run_game(int argc, const char* const* argv, const GameOptions& options,
                           const std::function<void(Game&)>& start);

/// The same, starting with the stage `First`.
template <class First>
[[nodiscard]] int run_game(int argc, const char* const* argv, const GameOptions& options) {
    return run_game(argc, argv, options, [](Game& game) { game.push<First>(); });
}

}  // namespace rastile
