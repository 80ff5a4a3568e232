#pragma once
#include <vector>

#include "navigation/terrain.hpp"

// Around a viewer, the lattice is cut into wedges: eight for squares and six for hexagons. Row n of
// a wedge holds the n + 1 sites that are n steps away. A line from the viewer crosses each row in
// one site, and where it passes exactly between two, it is clear if it is so when nudged to one
// side all the way. Seen from the far end, the rows and the crossings are the same, and that is why
// sight is symmetric.

namespace rastile::navigation {

/// Whether no opaque site lies between two sites.
[[nodiscard]] bool line_is_clear(Terrain& terrain, Point from, Point to);

/// Finds a field of view by shadowcasting, and keeps its lists for their memory.
class Shadowcaster {
public:
    /// The visible cells of the map, row by row.
    std::span<const Point> cast(Terrain& terrain, Point site, int radius);

private:
    /// The share of the way across a wedge.
    struct Slope {
        int rise = 0;
        int run = 1;
    };
    /// The light that reaches a row.
    struct Beam {
        int depth = 1;
        Slope low;
        Slope high;
    };

    void cast_wedge(Terrain& terrain, Point site, int radius, Point forward, Point across);

    std::vector<Beam> beams_;
    std::vector<Point> cells_;
};

}  // namespace rastile::navigation
