#include "scene_file/film_effects.hpp"

#include "effects/treated_sprite.hpp"
#include "render/layer_look.hpp"
#include "tilemap/cell_store.hpp"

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

void rehearse_effects(const Camera& camera, Size frame) {
    check_effects(*camera.effects, EffectOwner::camera, frame);
}

void rehearse_effects(const Actor& actor, Size frame) {
    TreatedSprite(frame).refresh(actor.sprite, actor.flip, *actor.effects, frame, 0);
}

void rehearse_effects(const Placement& placement, const Tilemap& tilemap,
                      const std::set<Tile>& new_tiles, Size frame) {
    check_effects(*placement.effects, EffectOwner::layer, frame);
    if (!is_recolored(*placement.effects) && !is_sampled(*placement.effects)) return;
    std::vector<Tile> tiles(new_tiles.begin(), new_tiles.end());
    for (const CellStore::Distinct& held : store_of(tilemap).distinct()) tiles.push_back(held.tile);
    const Rect row{0, 0, static_cast<int>(tiles.size()), 1};
    Tilemap one_of_each({tilemap.sheets().begin(), tilemap.sheets().end()}, row,
                        tilemap.projection());
    one_of_each.set(row, tiles);
    LayerLook look(one_of_each, EntryPart::main);
    look.refresh(placement, {0, frame});
    look.turn(0);
}

}  // namespace rastile
