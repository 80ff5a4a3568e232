#include "render/effects/validation.hpp"

#include "render/effects/effect_sprite.hpp"
#include "render/layer_style.hpp"

namespace rastile {

void validate_effects(const Camera& camera, Size frame) {
    check_effects(*camera.effects, EffectOwner::camera, frame);
}

void validate_effects(const Actor& actor, Size frame) {
    EffectSprite(frame).refresh(actor.sprite, actor.flip, *actor.effects, frame, 0);
}

void validate_effects(const Placement& placement, const Tilemap& tilemap,
                      const std::set<Tile>& new_tiles, Size frame) {
    check_effects(*placement.effects, EffectOwner::layer, frame);
    if (!is_recolored(*placement.effects) && !is_sampled(*placement.effects)) return;
    std::vector<Tile> tiles(new_tiles.begin(), new_tiles.end());
    for (const CellStore::Distinct& held : store_of(tilemap).distinct()) tiles.push_back(held.tile);
    const Rect row{0, 0, static_cast<int>(tiles.size()), 1};
    Tilemap one_of_each({tilemap.sheets().begin(), tilemap.sheets().end()}, row,
                        tilemap.projection());
    one_of_each.set(row, tiles);
    const FrameContext context{0, frame, kernels_for(SimdLevel::scalar)};
    LayerStyle style(one_of_each, EntryPart::main);
    style.refresh(placement, context);
    style.advance(context);
}

}  // namespace rastile
