#pragma once
#include <rastile/tilemap/map.hpp>

#include <cstdint>
#include <functional>
#include <set>
#include <vector>

namespace rastile {

/// For each of `map.tilesets`, the indices of the tiles that a cell, an object or the animation of
/// one of those shows. Costs the number of different tiles, not of cells. If `shows` is given, only
/// the layers that it accepts count, and only visible objects.
[[nodiscard]] std::vector<std::set<std::uint32_t>> used_tiles(
    const Map& map, const std::function<bool(const MapLayer&)>& shows = {});

/// How many cells are not empty.
[[nodiscard]] std::int64_t filled_cells(const Tilemap& tiles);

/// A finite map's rectangle in its own pixels; of an infinite one, that around its tiles.
[[nodiscard]] Rect occupied_pixels(const Map& map);

}  // namespace rastile
