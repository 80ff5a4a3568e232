#include "render/layer_look.hpp"

#include <tuple>

namespace rastile {
namespace {

/// The effects that decide which stamps there are.
auto stamp_choices(const Effects& effects) {
    return std::tuple<const std::vector<std::uint32_t>&, bool, std::size_t, bool>(
        effects.front_tiles, is_recolored(effects), effects.other_palettes.size(),
        is_sampled(effects));
}

}  // namespace

bool LayerLook::outdated(const Moment& moment) const {
    return discarded_ || !stamps().covers(tilemap_) ||
           (treatment_ && treatment_->outdated(moment.frame, moment.time_ms));
}

void LayerLook::recolor(std::int64_t time_ms) {
    const Effects& effects = treatment_->effects();
    if (is_recolored(effects)) {
        if (stamps().are_all_true_color()) fail_on_true_color();
        for (std::size_t palette = 0; palette < stamps_.size(); ++palette) {
            stamps_[palette].recolor(
                Recoloring(effects, palette, time_ms, treatment_->colored_at_ms()));
        }
    }
    treatment_->note_colors(time_ms);
}

bool LayerLook::refresh(const Placement& placement, const Moment& moment) {
    bool different = placement.paint != paint_;
    paint_ = placement.paint;
    frame_ = moment.frame;
    const Effects& effects = *placement.effects;
    if (placement.effects && !treatment_) treatment_ = std::make_unique<Treatment>(moment.frame);
    if (treatment_) {
        discarded_ |= stamp_choices(effects) != stamp_choices(treatment_->effects());
        different |= treatment_->take(effects, EffectOwner::layer, moment.frame);
    }
    if (discarded_) {
        stamps_.clear();
        packed_ = {};
        packing_ = Packing::not_begun;
        for (std::size_t palette = 0; palette <= effects.other_palettes.size(); ++palette) {
            stamps_.emplace_back(
                StampChoice{effects.front_tiles, part_ == EntryPart::front, is_recolored(effects)});
        }
        sampler_ = is_sampled(effects)
                       ? std::make_unique<LayerSampler>(tilemap_, treatment_->effects())
                       : nullptr;
        discarded_ = false;
        different = true;
    }

    const Rect old_reach = stamps().reach();
    if (!stamps().covers(tilemap_) && treatment_) treatment_->forget_colors();
    for (Stamps& stamps : stamps_) stamps.extend(tilemap_);
    if (treatment_ && treatment_->outdated(moment.frame, moment.time_ms)) recolor(moment.time_ms);
    return different || stamps().reach() != old_reach;
}

bool LayerLook::turn(std::int64_t time_ms) {
    for (Stamps& stamps : stamps_) stamps.set_time(time_ms);
    if (sampler_) sampler_->update(stamps_);
    for (const Stamps& other : std::span(stamps_).subspan(1)) {
        for (const TileKey key : other.turned_keys()) stamps_.front().note_turn(key);
    }
    return !stamps().turned_keys().empty();
}

void LayerLook::pack() {
    if (!stamps().form_a_grid() || sampler_ || packing_ == Packing::given_up) return;
    const Size cell = tilemap_.projection().cell;
    // Packing a pixel costs about what it saves on 16, and tiles that turned once will turn again.
    const std::int64_t turned = std::ssize(stamps().turned_keys()) * cell.area();
    if (packing_ == Packing::kept_up && turned * 16 > frame_.area()) {
        packing_ = Packing::given_up;
        packed_ = {};
        return;
    }
    packing_ = Packing::kept_up;
    packed_.update(stamps(), cell);
}

void LayerLook::forget_turns() {
    for (Stamps& stamps : stamps_) stamps.forget_turns();
}

}  // namespace rastile
