#include <rastile/runtime/map_placement.hpp>

namespace rastile {

Rect map_bounds(const Map& map) {
    if (!map.infinite) return map.pixel_bounds();
    Rect used;
    for (const MapLayer& layer : map.layers) {
        if (layer.tiles) used = used.united(layer.tiles->used_bounds());
    }
    if (used.empty()) return map.pixel_bounds({0, 0, 1, 1});
    constexpr int chunk = 16;
    return map.pixel_bounds(Rect::from_edges(
        floor_div(used.x, chunk) * chunk, floor_div(used.y, chunk) * chunk,
        ceil_div(used.right(), chunk) * chunk, ceil_div(used.bottom(), chunk) * chunk));
}

}  // namespace rastile
