#pragma once
#include <rastile/tilemap/map.hpp>
#include <rastile/tilemap/tile_policy.hpp>

#include <string>
#include <vector>

namespace rastile {

/// Selects which tiles of a map collide. Each name is a layer or a group or, if the map has none
/// with that name, a tile class or an IntGrid value's identifier. Tiles keep their collision
/// shapes.
struct CollisionRules {
    std::vector<std::string> solid;
    std::vector<std::string> trigger;
    std::vector<std::string> one_way;
    /// Also use the collision data in the map. A tile with a collision shape is solid; a tile or a
    /// layer can have the property `collision` (`solid`, `one-way`, `trigger` or `none`); and an
    /// IntGrid value or layer can be named `solid`, `wall`, `one_way` or `trigger`.
    bool from_map = true;
    /// The layers or classes in which an unbroken stretch of tiles of one class, or of one IntGrid
    /// value, is a single contact. See `TilePolicy::region`. This does not make them collide.
    std::vector<std::string> merge;
};

/// The cells that a layer collides with: its IntGrid if it has one, otherwise its tiles. Null for
/// other kinds of layer. Tiles are shared with the layer, but an IntGrid is copied cell by cell,
/// unless it has `IntGrid::tiles`.
[[nodiscard]] std::shared_ptr<Tilemap> collision_cells(const MapLayer& layer);

/// The collision policies for `collision_cells(layer)`. Throws `bad-collision-property` or
/// `wrong-type`. The cost is proportional to the number of tiles that have a `TileInfo`.
[[nodiscard]] TilePolicies layer_policies(const Map& map, const MapLayer& layer,
                                          const CollisionRules& rules = {});

}  // namespace rastile
