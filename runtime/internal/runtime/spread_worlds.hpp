#pragma once
#include <rastile/runtime/map_placement.hpp>

namespace rastile {

/// Moves each world of an LDtk project below the last, since they have no positions of their own.
void spread_worlds(World& project);

/// Whether a layer is drawn, given which parts of its map are.
[[nodiscard]] bool shows_layer(const MapContent& content, const MapLayer& layer);

}  // namespace rastile
