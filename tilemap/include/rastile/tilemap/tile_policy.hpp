#pragma once
#include <rastile/core/geometry.hpp>

#include <cstdint>
#include <map>
#include <vector>

namespace rastile {

/// The collision response of a tile or an actor, when an actor touches it.
enum class Response : std::uint8_t {
    none,     ///< No collision.
    trigger,  ///< Lets the actor pass, and reports the contact.
    solid,    ///< Blocks the actor, and reports the contact.
};

/// A collision filter. Two colliders interact only if each one's `mask` shares a bit with the
/// other's `category`.
struct Filter {
    std::uint32_t category = 1;
    std::uint32_t mask = 0xFFFFFFFF;

    [[nodiscard]] constexpr bool meets(Filter other) const {
        return (category & other.mask) != 0 && (other.category & mask) != 0;
    }
    friend constexpr bool operator==(Filter, Filter) = default;
};

/// A collision polygon's vertices, in either winding order. (0, 0) is the top-left corner of the
/// tile's image, and (16, 16) is the bottom-right corner of a 16-pixel tile.
using Polygon = std::vector<Point>;

/// How a tile collides.
struct TilePolicy {
    Response response = Response::none;
    bool one_way = false;  ///< With `solid`, a one-way platform: it blocks only from above.
    Filter filter;
    /// The collision shape: every pixel that a polygon covers, even partly. A polygon with no
    /// thickness, such as one of two points, is a line one pixel thick. The polygons are flipped,
    /// scaled and offset along with the tile's image. Empty means the cell's whole footprint.
    std::vector<Polygon> shape;
    /// If not 0, an unbroken stretch of cells with this number and response, such as a pool, is a
    /// single contact: an actor gets one `enter` and one `exit`, and not a pair for each cell.
    std::uint16_t region = 0;

    friend bool operator==(const TilePolicy&, const TilePolicy&) = default;
};

/// The collision policies of one tilemap. Empty cells never collide.
struct TilePolicies {
    TilePolicy others;                            ///< For tiles that are not in `by_tile`.
    std::map<std::uint32_t, TilePolicy> by_tile;  ///< By tile id, without flip bits.

    /// Gives every tile this response, with the whole cell as its shape.
    [[nodiscard]] static TilePolicies all(Response response) { return {{response}}; }
};

}  // namespace rastile
