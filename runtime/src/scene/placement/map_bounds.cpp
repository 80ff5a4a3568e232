#include <rastile/runtime/map_placement.hpp>

#include "runtime/spread_worlds.hpp"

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

void spread_worlds(World& project) {
    Rect placed;
    for (auto first = project.maps.begin(); first != project.maps.end();) {
        const auto end = std::find_if(first, project.maps.end(), [&](const Map& map) {
            return map.world_name != first->world_name;
        });
        const std::span<Map> levels(first, end);
        if (levels.size() == project.maps.size()) return;
        Rect area;
        for (const Map& map : levels) area = area.united(map_bounds(map).moved(map.position));
        const Point shift =
            placed.empty()
                ? Point{}
                : Point{placed.x, std::min(placed.bottom(), max_coordinate)} - area.origin();
        for (Map& map : levels) map.position = map.position + shift;
        placed = placed.united(area.moved(shift));
        first = end;
    }
}

}  // namespace rastile
