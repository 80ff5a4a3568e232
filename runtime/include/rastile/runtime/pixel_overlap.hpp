#pragma once
#include <rastile/runtime/scene.hpp>

namespace rastile {

/// Pixel-perfect collision: whether two actors have non-transparent pixels at the same place in the
/// world. It uses their flips, scale, rotation and current frames, and ignores paint, effects,
/// visibility, space and parallax. No collider is needed. The cost depends on the area that they
/// share, of which at most the middle 16,384 pixels a side are compared. Throws `stale-id`.
[[nodiscard]] bool pixels_overlap(const Scene& scene, ActorId first, ActorId second);

/// The same for an actor and a placement's tiles, in any projection.
[[nodiscard]] bool pixels_overlap(const Scene& scene, ActorId actor, PlacementId placement);

}  // namespace rastile
