#pragma once
#include <rastile/tilemap/map.hpp>

namespace rastile {

/// Moves each world of an LDtk project below the last, since they have no positions of their own.
void spread_worlds(World& project);

}  // namespace rastile
