#pragma once
#include "ldtk/definitions.hpp"
#include "ldtk/rule_book.hpp"

namespace rastile::ldtk {

/// Fills in `map` from a level that has its `layerInstances`. `grid_size` is the project's usual
/// one. What cannot be read is reported and left out.
void read_level(Json level, int grid_size, Definitions& definitions, RuleBook& rules,
                Reading& reading, Map& map);

}  // namespace rastile::ldtk
