#pragma once
#include <rastile/tilemap/map.hpp>
#include <rastile/tilemap/wang_set.hpp>

#include <cstdint>
#include <functional>
#include <memory>
#include <string_view>
#include <vector>

namespace rastile {

namespace detail {
class WangTiles;
}  // namespace detail

struct TerrainOptions {
    /// Picks among the tiles that fit. A cell's pick depends only on this and on where the cell is.
    std::uint64_t seed = 0;
    /// The order in which `fill` lays terrains: a later one takes the corners and edges that its
    /// cells share with an earlier one's. Those not listed come first, by number, starting with 0.
    std::vector<int> order;
};

/// What painting did.
struct TerrainEdit {
    int cells_visited = 0;
    int cells_changed = 0;
    /// Cells for which the set has no tile. Each got the closest, so a seam may show there.
    int cells_unmatched = 0;
};

/// Paints terrains into tilemaps with a Wang set, as Tiled's terrain brush does. A call costs what
/// it paints, and gives the same tiles on every platform. Terrain 0 erases. Calls throw
/// `unknown-terrain` for a number that the set lacks, and `unknown-tile` if the tilemap lacks the
/// set's tiles.
class TerrainBrush {
public:
    /// Uses the Wang set of that name in one of a map's tilesets, or with no name the first. It
    /// paints that map's layers, and any tilemap with the same sheets. Throws `unknown-terrain`.
    explicit TerrainBrush(const Map& map, std::string_view set_name = {},
                          const TerrainOptions& options = {});
    /// Uses a set whose tile of index 0 has the id `first_id`. Throws `bad-wang-set`.
    explicit TerrainBrush(WangSet set, std::uint32_t first_id = 1,
                          const TerrainOptions& options = {});

    [[nodiscard]] const WangSet& wang_set() const noexcept;
    /// The number of the terrain with that name. Throws `unknown-terrain`.
    [[nodiscard]] int terrain(std::string_view name) const;
    /// The terrains around a cell, given its tile's flips. All 0 if its tile is not in the set.
    [[nodiscard]] WangId terrains_at(const Tilemap& tilemap, Point cell) const;

    /// Paints a whole cell, and mends those of its eight neighbours that no longer fit. Throws
    /// `outside-map`.
    TerrainEdit paint(Tilemap& tilemap, Point cell, int terrain) const;
    /// Paints one corner or edge of a cell, which changes the four or two cells that share it.
    /// Throws `bad-argument` for a place that the set's type does not match.
    TerrainEdit paint(Tilemap& tilemap, Point cell, WangPlace place, int terrain) const;
    /// Paints each cell of `area` with `terrain_of(cell)`, and mends the cells around it. `area` is
    /// clipped to the tilemap. See `TerrainOptions::order` for where two terrains meet.
    TerrainEdit fill(Tilemap& tilemap, Rect area,
                     const std::function<int(Point)>& terrain_of) const;

private:
    std::shared_ptr<const detail::WangTiles> tiles_;
};

}  // namespace rastile
