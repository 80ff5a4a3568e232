#pragma once
#include <rastile/tilemap/map.hpp>
#include <rastile/tilemap/tile_policy.hpp>

namespace rastile {

/// The outline of one of a tile's shapes, on whole pixels. Empty if it encloses nothing.
[[nodiscard]] Polygon collision_outline(const MapObject& shape);

}  // namespace rastile
