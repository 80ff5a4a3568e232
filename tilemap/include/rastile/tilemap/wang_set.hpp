#pragma once
#include <rastile/tilemap/property.hpp>

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace rastile {

/// The places on a tile's border that have a terrain. They are named by the grid's axes, so on an
/// isometric, staggered or hexagonal map `top` is the upper right edge, and `top_left` the top.
enum class WangPlace : std::uint8_t {
    top,
    top_right,
    right,
    bottom_right,
    bottom,
    bottom_left,
    left,
    top_left,
};

/// The terrain at each `WangPlace`, like Tiled's `wangid`. Terrains count from 1, and 0 is none.
using WangId = std::array<std::uint8_t, 8>;

/// Which places of neighbouring tiles must match.
enum class WangType : std::uint8_t { mixed, corner, edge };

/// One terrain of a Wang set, which Tiled's files call a colour.
struct WangTerrain {
    std::string name;
    double probability = 1;  ///< Multiplies a tile's, once for each place that has this terrain.
    std::string class_name;
    Color color;  ///< Its colour in the editor.
    Properties properties;
};

struct WangTile {
    std::uint32_t index = 0;  ///< In the tileset.
    WangId terrains{};
    double probability = 1;  ///< Its weight among the tiles that fit equally well.
};

/// How a Wang set's tiles may be transformed, to stand in for tiles that were not drawn.
struct WangTransforms {
    bool flip_horizontally = false;
    bool flip_vertically = false;
    bool rotate = false;
    bool prefer_untransformed = false;  ///< Transform a tile only where no other fits.
};

/// A Tiled terrain set: the terrains on the corners and edges of a tileset's tiles. A
/// `TerrainBrush` paints with it.
struct WangSet {
    std::string name;
    WangType type = WangType::mixed;
    std::vector<WangTerrain> terrains;  ///< The first is terrain 1.
    std::vector<WangTile> tiles;
    WangTransforms transforms;
    std::string class_name;
    Properties properties;
};

}  // namespace rastile
