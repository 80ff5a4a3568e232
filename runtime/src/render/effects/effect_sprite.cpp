#include "render/effects/effect_sprite.hpp"

namespace rastile {

bool EffectSprite::refresh(const Sprite& sprite, Flip flip, const Effects& effects, Size frame,
                           std::int64_t time_ms) {
    bool different = effect_state_.update(effects, EffectOwner::actor, frame);
    const bool recolored = is_recolored(effects) && !sprite.empty();
    if (recolored && !RecoloredBlock::suits(sprite)) fail_on_true_color();

    const std::size_t palettes = effects.other_palettes.size() + 1;
    if (sprite != sprite_ || flip != flip_ || effects.outline != outline_ ||
        recolored != recolored_ || palettes != forms_.size()) {
        sprite_ = sprite;
        flip_ = flip;
        outline_ = effects.outline;
        recolored_ = recolored;
        forms_.resize(palettes);
        for (Form& form : forms_) {
            if (recolored) form.recolored.assign(sprite_, flip);
            form.block = nullptr;
        }
        effect_state_.forget_colors();
    }
    if (!effect_state_.outdated(frame, time_ms)) return different;

    for (std::size_t palette = 0; palette < palettes; ++palette) {
        Form& form = forms_[palette];
        const bool advanced =
            recolored && form.recolored.update(Recoloring(effects, palette, time_ms));
        if (!advanced && form.block != nullptr) continue;
        form.block = recolored ? &form.recolored.block() : &prepared(sprite_, flip);
        if (margin() != 0) {
            form.outlined.assign(*form.block, outline_);
            form.block = &form.outlined.block();
        }
        different = true;
    }
    effect_state_.note_colors(time_ms);
    return different;
}

}  // namespace rastile
