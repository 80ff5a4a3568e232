#pragma once
#include <rastile/rastile.hpp>

namespace rainbell {

/// Plays from the title to the ending through the game's input alone. Throws if it gets stuck.
void play_through(rastile::Game& game);

}  // namespace rainbell
