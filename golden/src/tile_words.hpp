#pragma once
#include <rastile/tilemap/map.hpp>

#include <string>

namespace rastile::golden {

/// Such as `tile 17 of "town", flipped H (gid 18)`. `found` is what `tile` resolves to, and has a
/// sheet. The ids of an LDtk level are rastile's own, so its tiles go by their place in the image.
[[nodiscard]] std::string tile_words(SheetTile found, Tile tile, Editor editor);

/// Such as `object 12 "well"`.
[[nodiscard]] std::string object_words(const MapObject& object);

}  // namespace rastile::golden
