#pragma once
#include "ldtk/definitions.hpp"

namespace rastile::ldtk {

/// The `fieldInstances` of a level or an entity. A value that does not suit its type is null, with
/// a warning.
[[nodiscard]] Properties read_fields(Json owner, const Definitions& definitions, Reading& reading);

}  // namespace rastile::ldtk
