#pragma once
#include "tilemap/reading.hpp"

namespace rastile::ldtk {

/// Adds the levels of every world in the project, or the one that the options name.
void read_project(Json root, Reading& reading, World& world);

}  // namespace rastile::ldtk
