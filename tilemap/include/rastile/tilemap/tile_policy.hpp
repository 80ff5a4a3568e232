#pragma once
#include <rastile/core/geometry.hpp>

#include <cstdint>
#include <map>
#include <vector>

namespace rastile {

/// What a tile or an actor does to an actor that meets it.
enum class Response : std::uint8_t {
    none,     ///< Nothing.
    trigger,  ///< Lets it through, and reports the contact.
    solid,    ///< Stops it, and reports the contact.
};

/// Two things meet only if each one's `mask` has a bit of the other's `category`.
struct Filter {
    std::uint32_t category = 1;
    std::uint32_t mask = 0xFFFFFFFF;

    [[nodiscard]] constexpr bool meets(Filter other) const {
        return (category & other.mask) != 0 && (other.category & mask) != 0;
    }
    friend constexpr bool operator==(Filter, Filter) = default;
};

/// Corners in order, either way round. (0, 0) is the top-left corner of a tile's picture, and
/// (16, 16) the bottom-right one of a 16-pixel tile.
using Polygon = std::vector<Point>;

/// How a tile collides.
struct TilePolicy {
    Response response = Response::none;
    bool one_way = false;  ///< With `solid`: it stops only what comes down on it.
    Filter filter;
    /// If empty, the whole cell. Else every pixel that one of these covers, wholly or in part.
    /// They are flipped, scaled and shifted as the tile's picture is.
    std::vector<Polygon> shape;

    friend bool operator==(const TilePolicy&, const TilePolicy&) = default;
};

/// How the tiles of one tilemap collide. An empty cell never does.
struct TilePolicies {
    TilePolicy others;                            ///< For the tiles that are not listed.
    std::map<std::uint32_t, TilePolicy> by_tile;  ///< By tile id, without flip bits.

    /// Every tile fills its cell, and has this response.
    [[nodiscard]] static TilePolicies all(Response response) { return {{response}}; }
};

}  // namespace rastile
