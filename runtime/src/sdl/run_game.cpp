#include <rastile/runtime/game/run_game.hpp>

#include "runtime/sdl_platform.hpp"
#include "window/run_game.hpp"

namespace rastile {

int run_game(int argc, const char* const* argv, const GameOptions& options,
             const std::function<void(Game&)>& start) {
    return run_game_on(*make_sdl_platform(), argc, argv, options, start);
}

}  // namespace rastile
