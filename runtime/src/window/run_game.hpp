#pragma once
#include <rastile/runtime/game/game.hpp>

#include "runtime/platform.hpp"

namespace rastile {

/// `run_game`, on a platform whose window is not yet open. A headless run never opens it.
[[nodiscard]] int run_game_on(Platform& platform, int argc, const char* const* argv,
                              GameOptions options, const std::function<void(Game&)>& start);

}  // namespace rastile
