#pragma once
#include <memory>
#include <vector>

#include "effects/layer_sampler.hpp"
#include "render/drawable.hpp"
#include "render/packed_tiles.hpp"

namespace rastile {

/// How a placed tilemap's cells are drawn, whichever they are: its stamps, paint and effects.
class LayerLook {
public:
    LayerLook(const Tilemap& tilemap, EntryPart part) : tilemap_(tilemap), part_(part) {}

    /// Has the next `refresh` start from nothing, because the map's bounds or sheets changed.
    void discard() noexcept { discarded_ = true; }
    [[nodiscard]] bool outdated(const Moment& moment) const;
    /// Gives true if any cell may look different, other than by a turn or the treatment's patches.
    bool refresh(const Placement& placement, const Moment& moment);

    /// Shows the animations' frames for this time. Gives true if some stamp has turned, by that or
    /// by a palette, since the last `forget_turns`.
    bool turn(std::int64_t time_ms);
    /// Brings `packed` up to date with the turns, or empties it if they are too many.
    void pack();
    void forget_turns();

    /// Those of palette 0 have turned whenever any have.
    [[nodiscard]] const Stamps& stamps(std::size_t palette = 0) const { return stamps_[palette]; }
    [[nodiscard]] const PackedTiles& packed() const { return packed_; }
    [[nodiscard]] const Paint& paint() const { return paint_; }
    /// Null if it has no effects.
    [[nodiscard]] const Treatment* treatment() const { return treatment_.get(); }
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
    std::unique_ptr<Treatment> treatment_;
    std::unique_ptr<LayerSampler> sampler_;
};

}  // namespace rastile
