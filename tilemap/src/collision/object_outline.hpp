#pragma once
#include <rastile/tilemap/map.hpp>
#include <rastile/tilemap/tile_policy.hpp>

namespace rastile {

/// How the objects of Tiled's collision editor become polygons.
struct OutlineOptions {
    bool open_polylines = false;
    std::optional<Size> isometric_grid;  ///< If set, the objects are in its coordinates.
    int image_height = 0;                ///< The tile's. An isometric grid lies at its bottom.
};

/// An object's outline in the pixels of its tile's image. It has two points if it is a straight
/// line, and none if the object has no extent.
[[nodiscard]] Polygon collision_outline(const MapObject& shape, const OutlineOptions& options);

}  // namespace rastile
