#pragma once
#include <rastile/tilemap/map.hpp>

#include <string>

#include "tilemap/reading.hpp"
#include "validate/links.hpp"
#include "validate/rules.hpp"
#include "validate/unread_parts.hpp"

// The checks that need a whole map. Each must bear one that was only partly read: see `read_world`.
namespace rastile::validation {

/// Where a diagnostic about a part of a map goes. Valid for as long as the arguments.
[[nodiscard]] Locator place_of(const Map& map);
[[nodiscard]] Locator place_of(const Map& map, const LayerGroup& group);
[[nodiscard]] Locator place_of(const Map& map, const MapLayer& layer);
[[nodiscard]] Locator place_of(const Map& map, const MapLayer& layer, const MapObject& object);

/// Duplicate ids, and references that lead nowhere.
void check_identities(const World& world, const UnreadParts& unread, Reading& reading);

/// Objects outside their map, overlapping maps and unused tilesets.
void check_layout(const World& world, const UnreadParts& unread, Reading& reading);

/// Objects and doors in solids, and edges that do not line up with the next map's.
void check_collision(const Map& map, const CollisionRule& rule, Links& links, Reading& reading);

void check_project_rules(const Map& map, const RuleSet& rules, Links& links, Reading& reading);

}  // namespace rastile::validation
