#pragma once
#include <rastile/tilemap/map.hpp>

namespace rastile {

/// An LDtk layer's tiles at its `parallax_scale`, as near as cells of whole pixels come to it.
struct DistantLayer {
    Tilemap tiles;  ///< A copy, which later edits to the layer do not reach.
    Vec2 offset;    ///< In place of the layer's own.
};

/// `layer.tiles` must be set.
[[nodiscard]] DistantLayer distant_layer(const Map& map, const MapLayer& layer);

}  // namespace rastile
