#pragma once
#include <rastile/runtime/scene.hpp>

namespace rastile {

/// Whether the pictures of two actors both have a pixel that is not clear at some place in the
/// world, with their flips, scale, rotation and current frames. Paint, effects, visibility, space
/// and parallax are ignored, and no collider is needed. The cost follows the area that the two
/// share, of which the middle 16,384 pixels a side are compared. Throws `stale-id`.
[[nodiscard]] bool pixels_overlap(const Scene& scene, ActorId first, ActorId second);

/// The same for an actor and a placement's tiles, in any projection.
[[nodiscard]] bool pixels_overlap(const Scene& scene, ActorId actor, PlacementId placement);

}  // namespace rastile
