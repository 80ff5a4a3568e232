#include "scene_file/film_effects.hpp"

namespace rastile {
namespace {

Effects& effects_of(Scene& scene, FilmEffects::Owner owner) {
    return std::visit([&](auto id) -> Effects& { return *scene.edit(id).effects; }, owner);
}

}  // namespace

void FilmEffects::start(Scene& scene, Owner owner, std::span<const EffectChange> changes,
                        int frame) {
    for (const EffectChange& change : changes) {
        std::erase_if(running_, [&](const Running& running) {
            return running.owner == owner && running.change.key == change.key;
        });
        change.apply(effects_of(scene, owner), 0);
        if (change.moves) running_.push_back({owner, change, frame});
    }
}

void FilmEffects::play(Scene& scene, int frame) {
    std::erase_if(running_, [&](const Running& running) {
        return !std::visit([&](auto id) { return scene.contains(id); }, running.owner);
    });
    for (const auto& [owner, change, since] : running_)
        change.apply(effects_of(scene, owner), frame - since);
}

}  // namespace rastile
