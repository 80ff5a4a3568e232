#include "render/retained_renderer.hpp"

#include <utility>

#include "render/strip_painter.hpp"

namespace rastile {
namespace {

/// Waking a thread takes about as long as drawing this many pixels.
constexpr std::int64_t least_work_of_a_thread = 500'000;

}  // namespace

RetainedRenderer::RetainedRenderer(const Kernels& kernels, int threads)
    : kernels_(kernels), pool_(threads), shares_(pool_.threads()), counts_(pool_.threads()) {}

void RetainedRenderer::find_damage(SceneState& scene, ImageView frame, FrameStats& stats) {
    DrawList& list = DrawList::of(scene);
    const bool continues = shown_ == Shown{frame.pixels,     frame.size,      frame.stride,
                                           scene.identity(), list.revision(), scene.background};
    // Until this frame is whole, so that after a failure the next one starts afresh.
    shown_.reset();

    const bool rearranged = views_.update(scene.cameras, frame.size);
    damage_.reset(frame.size, list.suitable_bands(views_.of_cameras().front()));
    if (!continues || rearranged) damage_.add_all();
    for (const Pane& pane : views_.panes()) {
        const View& view = views_.all()[pane.view];
        if (view.changed) {
            damage_.add(pane.pixels);
        } else if (view.effect_state) {
            for (const Rect patch : view.effect_state->patches())
                damage_.add(view.widened(view.pixels.intersected(patch)));
        }
    }
    list.update(scene, {scene.time_ms, frame.size, kernels_}, views_, damage_, stats);
    damage_.finish();
}

std::int64_t RetainedRenderer::bin_items(const DrawList& list) {
    Rect damaged;
    std::int64_t damaged_area = 0;
    for (const Rect region : damage_.regions()) {
        damaged = damaged.united(region);
        damaged_area += region.area();
    }
    bins_.resize(views_.all().size());
    std::int64_t covered = 0;
    for (int index = 0; index < std::ssize(bins_); ++index) {
        Rect pixels;
        for (const Pane& pane : views_.panes()) {
            if (pane.view == index) pixels = pixels.united(pane.pixels.intersected(damaged));
        }
        const View& view = views_.all()[index];
        covered += bins_[index].fill(list, view, view.widened(pixels), damage_.bands());
    }
    return damaged_area * (1 + covered / damaged.area());
}

void RetainedRenderer::paint_view_with_effects(SceneState& scene, const Canvas& canvas,
                                               int index) const {
    const View& view = views_.all()[index];
    const Bands bands = damage_.bands();
    // Its effects may take colours from other bands than the one being painted.
    const auto content = [&](const Canvas& target) {
        const Rect area = target.clip();
        for (int band = bands.at(area.y); bands.top(band) < area.bottom(); ++band) {
            StripPainter(DrawList::of(scene), view, bins_[index].of_band(band), scene.background)
                .paint(target.clipped({area.x, bands.top(band), area.width, bands.height()}));
        }
    };
    view.effect_state->paint_view(canvas, view.pixels, std::ref(content));
}

void RetainedRenderer::paint_band(SceneState& scene, const Canvas& frame,
                                  std::span<const Rect> strips) const {
    const int band = damage_.bands().at(strips.front().y);
    for (const Pane& pane : views_.panes()) {
        std::optional<StripPainter> painter;
        for (const Rect strip : strips) {
            const Canvas canvas = frame.clipped(strip.intersected(pane.pixels));
            if (canvas.clip().empty()) continue;
            if (views_.all()[pane.view].effect_state) {
                paint_view_with_effects(scene, canvas, pane.view);
                continue;
            }
            if (!painter) {
                painter.emplace(DrawList::of(scene), views_.all()[pane.view],
                                bins_[pane.view].of_band(band), scene.background);
            }
            painter->paint(canvas);
        }
    }
}

FrameStats RetainedRenderer::draw(SceneState& scene, ImageView frame) {
    FrameStats stats;
    find_damage(scene, frame, stats);
    if (const auto bands = damage_.groups(); !bands.empty()) {
        const std::int64_t work = bin_items(DrawList::of(scene));

        const auto workers = static_cast<int>(
            std::clamp<std::int64_t>(work / least_work_of_a_thread, 1, pool_.threads()));
        shares_.deal(static_cast<int>(bands.size()), workers);
        pool_.run(workers, [&](int share, int worker) {
            const Canvas canvas(frame, kernels_, counts_[worker]);
            while (const auto band = shares_.take(share)) paint_band(scene, canvas, bands[*band]);
        });
        for (WorkerCounts& counts : counts_) {
            stats.pixels_written += std::exchange(counts.pixels, 0);
            stats.draw_ops += std::exchange(counts.ops, 0);
            stats.cell_visits.sampled += std::exchange(counts.cells, 0);
        }
    }
    shown_ = Shown{
        frame.pixels,    frame.size, frame.stride, scene.identity(), DrawList::of(scene).revision(),
        scene.background};
    return stats;
}

}  // namespace rastile
