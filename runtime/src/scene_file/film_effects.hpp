#pragma once
#include <rastile/runtime/scene.hpp>

#include <set>
#include <span>
#include <variant>
#include <vector>

#include "scene_file/effect_fields.hpp"

namespace rastile {

/// The effects of a film that change on every frame.
class FilmEffects {
public:
    using Owner = std::variant<CameraId, ActorId, PlacementId>;

    /// Makes the changes, and keeps those that move.
    void start(Scene& scene, Owner owner, std::span<const EffectChange> changes, int frame);
    void play(Scene& scene, int frame);

private:
    struct Running {
        Owner owner;
        EffectChange change;
        int since = 0;
    };

    std::vector<Running> running_;
};

/// Throws what drawing a thing in a frame of this size would throw for its effects.
void rehearse_effects(const Camera& camera, Size frame);
void rehearse_effects(const Actor& actor, Size frame);
/// `new_tiles` are those that the tilemap will have been given by then.
void rehearse_effects(const Placement& placement, const Tilemap& tilemap,
                      const std::set<Tile>& new_tiles, Size frame);

}  // namespace rastile
