#pragma once
#include <rastile/tilemap/map.hpp>
#include <rastile/tilemap/tile_policy.hpp>

#include <string>
#include <vector>

namespace rastile {

/// Which tiles of a map collide. A name is that of a layer or a group; if the map has none so
/// named, it is a tile's class or an IntGrid value's identifier. Tiles keep their shapes.
struct CollisionRules {
    std::vector<std::string> solid;
    std::vector<std::string> trigger;
    std::vector<std::string> one_way;
    /// Also follow what the map itself says. A tile with a shape is solid; a tile or a layer can
    /// have the property `collision` (`solid`, `one-way`, `trigger` or `none`); and an IntGrid
    /// value or layer can be named `solid`, `wall`, `one_way` or `trigger`.
    bool from_map = true;
};

/// The cells that decide how a layer collides: its IntGrid's if it has one, else its tiles. Null
/// for other layers. Tiles are shared with the layer; an IntGrid is copied, at the cost of its
/// cells.
[[nodiscard]] std::shared_ptr<Tilemap> collision_cells(const MapLayer& layer);

/// How `collision_cells(layer)` collide. Throws `bad-collision-property` or `wrong-type`.
/// Costs the tiles that the map's tilesets say something about.
[[nodiscard]] TilePolicies layer_policies(const Map& map, const MapLayer& layer,
                                          const CollisionRules& rules = {});

}  // namespace rastile
