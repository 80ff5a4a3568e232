#pragma once
#include <rastile/runtime/scene.hpp>

#include <span>
#include <variant>
#include <vector>

#include "render/effects/validation.hpp"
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

}  // namespace rastile
