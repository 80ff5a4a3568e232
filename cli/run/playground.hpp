#pragma once
#include "shown_world.hpp"
#include "stages.hpp"

namespace rastile::run {

/// What `--play` makes of a world that was not made for it.
struct Playground {
    Perspective perspective = Perspective::top_down;
    CollisionRules collision;
    bool has_solids = false;
    Size cell;
    Point start;  ///< Where the character's feet should be, walls allowing.
    double z = 0;
};

/// Throws `unknown-layer`.
[[nodiscard]] Playground survey(const ShownWorld& shown, const PlayOptions& options);

/// True for the object that marks where the player starts.
[[nodiscard]] bool marks_start(const MapObject& object);

}  // namespace rastile::run
