#include "render/retained_renderer.hpp"

#include <utility>

namespace rastile {
namespace {

/// Waking a thread takes about as long as drawing half of this many pixels.
constexpr std::int64_t least_shared_work = 1'500'000;

void paint_bin(const Canvas& pane, const View& view, const DrawList& list,
               std::span<const Blit> bin) {
    const Canvas world = view.canvas_for(Space::world, pane);
    while (!bin.empty()) {
        if (bin.front().block != nullptr) {
            bin = bin.subspan(world.draw(bin));
            continue;
        }
        const auto slot = static_cast<std::uint32_t>(bin.front().x);
        const Anchoring& anchoring = list.anchoring(slot);
        list.drawable(slot).paint(view.canvas_for(anchoring.space, pane),
                                  list.order().item(slot).position + view.shift(anchoring), view);
        bin = bin.subspan(1);
    }
}

}  // namespace

RetainedRenderer::RetainedRenderer(const Kernels& kernels, int threads)
    : kernels_(kernels), pool_(threads), counts_(pool_.threads()) {}

void RetainedRenderer::find_damage(SceneState& scene, ImageView frame, FrameStats& stats) {
    if (!scene.draw_list) scene.draw_list = std::make_unique<DrawList>();
    DrawList& list = *scene.draw_list;
    const bool continues =
        shown_ == Shown{frame, scene.identity(), list.revision(), scene.background};
    // Until this frame is whole, so that after a failure the next one starts afresh.
    shown_.reset();

    const bool rearranged = views_.update(scene.cameras, frame.size);
    damage_.reset(frame.size, Bands{32, 0});
    if (!continues || rearranged) damage_.add_all();
    for (const Pane& pane : views_.panes()) {
        if (views_.all()[pane.view].changed) damage_.add(pane.pixels);
    }
    list.update(scene, views_, damage_, stats);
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
        covered += bins_[index].fill(list, views_.all()[index], pixels, damage_.bands());
    }
    return damaged_area * (1 + covered / damaged.area());
}

void RetainedRenderer::paint_band(const SceneState& scene, const Canvas& frame, int band) const {
    const std::span<const Rect> regions = damage_.regions();
    const Bands bands = damage_.bands();
    auto region = std::partition_point(regions.begin(), regions.end(),
                                       [&](Rect other) { return other.y < bands.top(band); });
    for (; region != regions.end() && region->y < bands.top(band + 1); ++region) {
        for (const Pane& pane : views_.panes()) {
            const Canvas canvas = frame.clipped(region->intersected(pane.pixels));
            if (canvas.clip().empty()) continue;
            canvas.clear(premultiply(scene.background));
            paint_bin(canvas, views_.all()[pane.view], *scene.draw_list,
                      bins_[pane.view].of_band(band));
        }
    }
}

FrameStats RetainedRenderer::draw(SceneState& scene, ImageView frame) {
    FrameStats stats;
    find_damage(scene, frame, stats);
    if (const std::span<const Rect> regions = damage_.regions(); !regions.empty()) {
        const std::int64_t work = bin_items(*scene.draw_list);
        const int first = damage_.bands().at(regions.front().y);
        const int count = damage_.bands().at(regions.back().y) + 1 - first;
        const auto job = [&](int index, int worker) {
            paint_band(scene, Canvas(frame, kernels_, counts_[worker]), first + index);
        };
        if (work >= least_shared_work) {
            pool_.run(count, job);
        } else {
            for (int index = 0; index < count; ++index) job(index, 0);
        }
        for (WorkerCounts& counts : counts_) {
            stats.pixels_written += std::exchange(counts.pixels, 0);
            stats.draw_ops += std::exchange(counts.ops, 0);
        }
    }
    shown_ = Shown{frame, scene.identity(), scene.draw_list->revision(), scene.background};
    return stats;
}

}  // namespace rastile
