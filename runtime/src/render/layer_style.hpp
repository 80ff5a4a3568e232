#pragma once
#include <memory>
#include <vector>

#include "render/drawable.hpp"
#include "render/effects/layer_sampler.hpp"
#include "render/packed_tiles.hpp"

namespace rastile {

/// How a layer is drawn, whichever cells are in view: its stamps, paint and effects.
class LayerStyle {
public:
    LayerStyle(const Tilemap& tilemap, EntryPart part) : tilemap_(tilemap), part_(part) {}

    /// Has the next `refresh` start from nothing, because the map's bounds or sheets changed.
    void discard() noexcept { discarded_ = true; }
    [[nodiscard]] bool outdated(const FrameContext& context) const;
    /// Returns true if any cell may look different, apart from animation and the effects' patches.
    bool refresh(const Placement& placement, const FrameContext& context);

    /// See `Drawable::prepare`.
    void prepare(PictureCache* cache);

    /// Advances the animations to this time. Returns true if that or a palette has changed a stamp
    /// since the last `forget_changes`.
    bool advance(const FrameContext& context);
    /// Repacks the stamps that changed, or empties `packed` if they are too many.
    void pack();
    void forget_changes();

    /// If a stamp changed in any palette, it counts as changed in palette 0 too.
    [[nodiscard]] const Stamps& stamps(std::size_t palette = 0) const { return stamps_[palette]; }
    [[nodiscard]] const PackedTiles& packed() const { return packed_; }
    /// What remains to be done to the stamps while drawing.
    [[nodiscard]] const Paint& paint() const { return remaining_paint_; }
    /// See `Footprint::has_frame_effects`.
    [[nodiscard]] bool has_frame_effects() const {
        return sampler_ || (effect_state_ && !effect_state_->idle());
    }
    /// Null if it has no effects.
    [[nodiscard]] const EffectState* effect_state() const { return effect_state_.get(); }
    /// Null unless it is sampled.
    [[nodiscard]] const LayerSampler* sampler() const { return sampler_.get(); }

private:
    enum class Packing : std::uint8_t { not_begun, kept_up, given_up };

    void recolor(std::int64_t time_ms);

    const Tilemap& tilemap_;
    EntryPart part_;
    bool discarded_ = true;
    std::vector<Stamps> stamps_;  ///< By palette.
    PackedTiles packed_;
    Packing packing_ = Packing::not_begun;
    Size frame_;
    Paint paint_;
    Paint remaining_paint_;
    bool has_painted_stamps_ = false;
    bool is_fading_ = false;  ///< Its paint has just changed.
    std::optional<std::uint64_t> prepared_epoch_;
    std::unique_ptr<EffectState> effect_state_;
    std::unique_ptr<LayerSampler> sampler_;
};

}  // namespace rastile
