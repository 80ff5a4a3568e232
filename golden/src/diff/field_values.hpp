#pragma once
#include "diff/changes.hpp"

namespace rastile::golden {

// What can be said of each part of a map. None of it depends on how the map is stored. `map` is
// the one that the part is in.

[[nodiscard]] FieldValues field_values_of(const Map& map);
[[nodiscard]] FieldValues field_values_of(const Map& map, const MapLayer& layer);
[[nodiscard]] FieldValues field_values_of(const Map& map, const LayerGroup& group);
/// Leaves out its tile, which only the pairing of tilesets can compare.
[[nodiscard]] FieldValues field_values_of(const Map& map, const MapObject& object);
[[nodiscard]] FieldValues field_values_of(const Map& map, const Tileset& tileset);
/// Empty if the tileset has no such tile.
[[nodiscard]] FieldValues field_values_of(const Map& map, const Tileset& tileset,
                                          std::uint32_t index);

}  // namespace rastile::golden
