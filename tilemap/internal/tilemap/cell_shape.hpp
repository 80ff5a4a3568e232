#pragma once
#include <rastile/tilemap/tile_policy.hpp>
#include <rastile/tilemap/tilemap.hpp>

#include <vector>

namespace rastile {

/// A policy applied to one tile, flips and all. Pixels count from the corner of the cell's box.
struct CellShape {
    /// A shape is cut off this many cells away from its own, which bounds what a query reads.
    static constexpr int max_reach_cells = 32;

    /// The inside is on the right, going from `from` to `to` with y down.
    struct Edge {
        Point from;
        Point to;
    };

    Response response = Response::none;
    bool one_way = false;
    bool is_plain_wall = false;  ///< It is solid all over its box, and has no other trait.
    std::uint16_t region = 0;
    Filter filter;
    Rect bounds;
    std::vector<Rect> parts;  ///< The pixels, as upright strips.
    std::vector<Edge> edges;  ///< The outline, if any of it is slanted.

    CellShape() = default;
    CellShape(const TilePolicy& policy, Tile tile, const Tilemap& tilemap);

    /// The outward normal, of any length, of the nearest edge that faces a move along `heading`.
    /// `half_pixels` is the place, with its coordinates doubled.
    [[nodiscard]] Point normal_near(Point half_pixels, Point heading) const noexcept;
};

/// The pixels of `clip` that a polygon covers, even partly, as upright strips.
[[nodiscard]] std::vector<Rect> covered_pixels(const Polygon& polygon, Rect clip);

}  // namespace rastile
