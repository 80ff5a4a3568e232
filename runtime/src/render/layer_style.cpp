#include "render/layer_style.hpp"

#include <tuple>

namespace rastile {
namespace {

/// The effects that decide which stamps there are.
auto stamp_options_of(const Effects& effects) {
    return std::tuple<const std::vector<std::uint32_t>&, bool, std::size_t, bool>(
        effects.front_tiles, is_recolored(effects), effects.other_palettes.size(),
        is_sampled(effects));
}

}  // namespace

bool LayerStyle::outdated(const FrameContext& context) const {
    return discarded_ || !stamps().covers(tilemap_) ||
           (effect_state_ && effect_state_->outdated(context.frame, context.time_ms));
}

void LayerStyle::recolor(std::int64_t time_ms) {
    const Effects& effects = effect_state_->effects();
    if (is_recolored(effects)) {
        if (stamps().are_all_true_color()) fail_on_true_color();
        for (std::size_t palette = 0; palette < stamps_.size(); ++palette) {
            stamps_[palette].recolor(
                Recoloring(effects, palette, time_ms, effect_state_->colored_at_ms()));
        }
    }
    effect_state_->note_colors(time_ms);
}

bool LayerStyle::refresh(const Placement& placement, const FrameContext& context) {
    bool different = placement.paint != paint_;
    paint_ = placement.paint;
    frame_ = context.frame;
    const Effects& effects = *placement.effects;
    if (placement.effects && !effect_state_)
        effect_state_ = std::make_unique<EffectState>(context.frame);
    if (effect_state_) {
        discarded_ |= stamp_options_of(effects) != stamp_options_of(effect_state_->effects());
        different |= effect_state_->update(effects, EffectOwner::layer, context.frame);
    }
    if (discarded_) {
        stamps_.clear();
        packed_ = {};
        packing_ = Packing::not_begun;
        for (std::size_t palette = 0; palette <= effects.other_palettes.size(); ++palette) {
            stamps_.emplace_back(StampOptions{effects.front_tiles, part_ == EntryPart::front,
                                              is_recolored(effects)});
        }
        sampler_ = is_sampled(effects)
                       ? std::make_unique<LayerSampler>(tilemap_, effect_state_->effects())
                       : nullptr;
        discarded_ = false;
        different = true;
    }

    const Rect old_reach = stamps().reach();
    if (!stamps().covers(tilemap_) && effect_state_) effect_state_->forget_colors();
    for (Stamps& stamps : stamps_) stamps.extend(tilemap_);
    if (effect_state_ && effect_state_->outdated(context.frame, context.time_ms))
        recolor(context.time_ms);
    return different || stamps().reach() != old_reach;
}

bool LayerStyle::advance(const FrameContext& context) {
    for (Stamps& stamps : stamps_) stamps.set_time(context.time_ms);
    if (sampler_) sampler_->update(stamps_, context.kernels);
    for (const Stamps& other : std::span(stamps_).subspan(1)) {
        for (const TileKey key : other.changed_keys()) stamps_.front().note_change(key);
    }
    return !stamps().changed_keys().empty();
}

void LayerStyle::pack() {
    if (!stamps().form_a_grid() || sampler_ || packing_ == Packing::given_up) return;
    const Size cell = tilemap_.projection().cell;
    // Packing a pixel costs about what it saves on 16, and tiles that animate will do so again.
    const std::int64_t advanced = std::ssize(stamps().changed_keys()) * cell.area();
    if (packing_ == Packing::kept_up && advanced * 16 > frame_.area()) {
        packing_ = Packing::given_up;
        packed_ = {};
        return;
    }
    packing_ = Packing::kept_up;
    packed_.update(stamps(), cell);
}

void LayerStyle::forget_changes() {
    for (Stamps& stamps : stamps_) stamps.forget_changes();
}

}  // namespace rastile
