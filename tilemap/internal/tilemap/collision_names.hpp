#pragma once
#include <rastile/tilemap/collision_rules.hpp>

#include <span>
#include <string>

namespace rastile {

[[nodiscard]] bool any_collides(const TilePolicies& policies);

/// Without the names that mean nothing in `map`: for one map of a world.
[[nodiscard]] CollisionRules rules_known_to(const Map& map, CollisionRules rules);

/// Throws `unknown-layer` for a name in `rules` that means nothing in any of `maps`.
void check_names(const CollisionRules& rules, std::span<const Map> maps);
/// The same, for one name and for maps that do not stand side by side.
void check_name(const std::string& name, std::span<const Map* const> maps);

}  // namespace rastile
