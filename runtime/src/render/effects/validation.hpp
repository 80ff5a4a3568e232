#pragma once
#include <rastile/runtime/scene.hpp>

#include <set>

namespace rastile {

/// Throws what drawing a thing in a frame of this size would throw for its effects.
void validate_effects(const Camera& camera, Size frame);
void validate_effects(const Actor& actor, Size frame);
/// `new_tiles` are those that the tilemap will have been given by then.
void validate_effects(const Placement& placement, const Tilemap& tilemap,
                      const std::set<Tile>& new_tiles, Size frame);

}  // namespace rastile
