#pragma once
#include <vector>

#include "core/worker_pool.hpp"
#include "render/band_bins.hpp"
#include "render/band_shares.hpp"

namespace rastile {

/// Repaints what differs from the frame that it drew before, band by band.
class RetainedRenderer {
public:
    RetainedRenderer(const Kernels& kernels, int threads);

    FrameStats draw(SceneState& scene, ImageView frame);
    void invalidate() noexcept { shown_.reset(); }
    [[nodiscard]] std::span<const Rect> repainted() const noexcept { return damage_.regions(); }
    [[nodiscard]] int threads() const noexcept { return pool_.threads(); }

private:
    /// What a frame holds. If any of it differs, none of the old pixels can be kept.
    struct Shown {
        const Pixel* pixels = nullptr;
        Size size;
        std::ptrdiff_t stride = 0;
        std::uint32_t scene = 0;
        std::uint64_t revision = 0;
        Color background;

        friend bool operator==(const Shown&, const Shown&) = default;
    };
    struct alignas(64) WorkerCounts : DrawCounts {};

    void find_damage(SceneState& scene, ImageView frame, FrameStats& stats);
    std::int64_t bin_items(const DrawList& list);
    void paint_view_with_effects(SceneState& scene, const Canvas& canvas, int index) const;
    void paint_band(SceneState& scene, const Canvas& frame, std::span<const Rect> strips) const;

    const Kernels& kernels_;
    WorkerPool pool_;
    BandShares shares_;
    std::vector<WorkerCounts> counts_;
    std::optional<Shown> shown_;
    Views views_;
    Damage damage_;
    std::vector<BandBins> bins_;  ///< By view.
};

}  // namespace rastile
