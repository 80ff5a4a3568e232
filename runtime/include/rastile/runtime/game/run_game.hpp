#pragma once
#include <rastile/runtime/game/game.hpp>

#include <functional>

namespace rastile {

/// Runs a game; return its result from `main`. It parses the standard flags, calls `start` to push
/// the first stage, and plays in a window or headless. Errors go to standard error. It is the only
/// function that needs the library `rastile::rastile`, and so SDL.
[[nodiscard]] int run_game(int argc, const char* const* argv, const GameOptions& options,
                           const std::function<void(Game&)>& start);

/// The same, starting with the stage `First`.
template <class First>
[[nodiscard]] int run_game(int argc, const char* const* argv, const GameOptions& options) {
    return run_game(argc, argv, options, [](Game& game) { game.push<First>(); });
}

}  // namespace rastile
