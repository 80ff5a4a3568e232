#pragma once
#include <rastile/tilemap/map.hpp>
#include <rastile/tilemap/tile_policy.hpp>

namespace rastile {

/// The ground that a cell covers, in pixels from the top-left corner of its box.
[[nodiscard]] Polygon footprint(const Projection& projection);

/// The middle of the ground that an object covers, in the map's pixels, without its layer's offset.
/// A tile object stands upright on the bottom of its image, which is as deep as a cell.
[[nodiscard]] Vec2 ground_centre(const Map& map, const MapObject& object);

}  // namespace rastile
