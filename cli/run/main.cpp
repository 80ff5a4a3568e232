// The program behind `rastile run`. It is a game like any other, so it takes a game's flags.
#include <rastile/runtime/game/run_game.hpp>

#include "request.hpp"
#include "runtime/game_flags.hpp"
#include "tilemap/file_kind.hpp"

namespace rastile::run {
namespace {

void start(Game& game, const Request& request) {
    game.window.allows_screensaver = true;
    game.assets.load_options = request.load;
    if (parse_file(request.input, request.load).kind() == FileKind::scene) {
        if (request.plays || request.size) {
            fail_on_flag("--play and --size are for maps, and this is a scene file",
                         "leave them out, or name one of its maps");
        }
        return view_film(game, request.input);
    }
    if (request.size) game.resize(*request.size);
    request.plays ? play_map(game, request.input, request.play) : view_map(game, request.input);
}

}  // namespace
}  // namespace rastile::run

int main(int argc, char** argv) {
    using namespace rastile;
    run::Request request;
    return run_game(argc, argv, run::game_options(request),
                    [&](Game& game) { run::start(game, request); });
}
