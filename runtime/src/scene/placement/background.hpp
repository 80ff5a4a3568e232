#pragma once
#include <rastile/runtime/actor.hpp>
#include <rastile/tilemap/map.hpp>

namespace rastile {

/// The map's colour and an LDtk level's picture, from back to front, in the map's own pixels.
[[nodiscard]] std::vector<Actor> background_actors(const Map& map);

}  // namespace rastile
