#pragma once
#include "ldtk/stacks.hpp"
#include "ldtk/values.hpp"

namespace rastile::ldtk {

/// The tile that shows `source` of an atlas as the editor fits it to `entity`: by the
/// `tileRenderMode` of its `definition`.
[[nodiscard]] Tile entity_picture(const MapObject& entity, Json definition, const Atlas& atlas,
                                  Rect source, Stacks& stacks, Reading& reading);

}  // namespace rastile::ldtk
