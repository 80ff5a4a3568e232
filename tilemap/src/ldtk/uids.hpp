#pragma once
#include "ldtk/values.hpp"

namespace rastile::ldtk {

/// Reports uids that are used twice, as a merge of two branches leaves them, and a counter that
/// will give one out again.
void check_uids(Json project, Reading& reading);

}  // namespace rastile::ldtk
