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
    is_fading_ = different && !stamps_.empty();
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

    if (different || !stamps().covers(tilemap_) || effect_state_) prepared_epoch_.reset();
    const Rect old_reach = stamps().reach();
    if (!stamps().covers(tilemap_) && effect_state_) effect_state_->forget_colors();
    for (Stamps& stamps : stamps_) stamps.extend(tilemap_);
    if (effect_state_ && effect_state_->outdated(context.frame, context.time_ms))
        recolor(context.time_ms);
    return different || stamps().reach() != old_reach;
}

void LayerStyle::prepare(PictureCache* cache) {
    const std::uint64_t epoch = cache != nullptr ? cache->epoch() : 0;
    if (std::exchange(prepared_epoch_, epoch) == epoch) return;
    const Paint only_blend{.blend = paint_.blend};
    const bool is_tinted = paint_.tint != white || paint_.opacity != 255;
    // A row's opacity is multiplied into the layer's before it applies, which rounds differently.
    const bool suits = !sampler_ && stamps_.size() == 1 &&
                       (!effect_state_ || effect_state_->effects().line_opacity.empty());
    const bool pays = !is_fading_ || stamps().area() <= frame_.area();
    const bool had_paint = std::exchange(
        has_painted_stamps_,
        stamps_.front().apply_paint(is_tinted && suits && pays ? cache : nullptr, paint_));
    remaining_paint_ = has_painted_stamps_ ? only_blend : paint_;
    if (had_paint || has_painted_stamps_) packed_.clear();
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
    if (!stamps().has_grid() || sampler_ || packing_ == Packing::given_up) return;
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
