#pragma once
#include <rastile/tilemap/map.hpp>

#include <string>

namespace rastile::golden {

/// Such as `tile 17 of "town", flipped H (gid 18)`. `found` is what `tile` resolves to, and has a
/// sheet. An LDtk level has no gids, and its stacks are told tile by tile. `map` may be null.
[[nodiscard]] std::string tile_words(SheetTile found, Tile tile, const Map* map);

/// The name of its tileset; of a stack, that of the tile in front.
[[nodiscard]] std::string tileset_name(SheetTile found, Tile tile, const Map* map);

/// Such as `object 12 "well"`.
[[nodiscard]] std::string object_words(const MapObject& object);

/// Its name, after that of its LDtk world if it has one.
[[nodiscard]] std::string map_path(const Map& map);

}  // namespace rastile::golden
