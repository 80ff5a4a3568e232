#pragma once
#include <vector>

#include "core/worker_pool.hpp"
#include "render/band_bins.hpp"
#include "render/band_shares.hpp"
#include "render/buffer_check.hpp"
#include "render/sliding_frame.hpp"

namespace rastile {

/// Keeps what it can of the frame that it drew before, and repaints the rest, band by band.
class RetainedRenderer {
public:
    RetainedRenderer(const Kernels& kernels, int threads);

    /// `image_serial` is 0 unless the frame is a whole `Image`.
    FrameStats draw(SceneState& scene, ImageView frame, std::uint64_t image_serial);
    FrameStats draw(SceneState& scene, SlidingFrame& frame);
    void invalidate() noexcept { shown_.reset(); }

    [[nodiscard]] std::span<const Rect> painted() const noexcept { return damage_.regions(); }
    /// How far the last draw moved the whole frame; or nothing, if it moved only parts.
    [[nodiscard]] std::optional<Point> scroll() const noexcept { return scroll_; }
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

        [[nodiscard]] static Shown of(SceneState& scene, ImageView frame);
        friend bool operator==(const Shown&, const Shown&) = default;
    };
    struct alignas(64) WorkerCounts : DrawCounts {};

    /// `own` is null for a caller's buffer.
    FrameStats draw_frame(SceneState& scene, ImageView frame, SlidingFrame* own);
    void damage_views(Size frame, bool slides_for_free);
    void slide_views(ImageView frame, SlidingFrame* own, FrameStats& stats);
    std::int64_t bin_items(const DrawList& list);
    void paint_strip_of(SceneState& scene, const Canvas& strip, int view_index) const;
    void paint(SceneState& scene, ImageView frame, FrameStats& stats);

    const Kernels& kernels_;
    PictureCache cache_;
    WorkerPool pool_;
    BandShares shares_;
    std::vector<WorkerCounts> counts_;
    std::optional<Shown> shown_;
    BufferCheck buffer_check_;
    Views views_;
    Damage damage_;
    std::optional<Point> scroll_ = Point{};
    std::vector<BandBins> bins_;  ///< By view.
};

}  // namespace rastile
