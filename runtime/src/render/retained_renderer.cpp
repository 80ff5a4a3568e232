#include "render/retained_renderer.hpp"

#include <utility>

#include "render/strip_painter.hpp"

namespace rastile {
namespace {

/// Waking a thread takes about as long as drawing this many pixels.
constexpr std::int64_t least_work_of_a_thread = 500'000;

/// Bands that begin where the ground's rows do, so that its tiles are drawn whole.
Bands bands_for(DrawList::Ground ground, int width) {
    if (ground.row_height == 0) return Bands();
    const int height = Bands::height_for(width, ground.row_height);
    return Bands(height, floor_mod(-ground.anchor.y, height));
}

}  // namespace

RetainedRenderer::RetainedRenderer(const Kernels& kernels, int threads)
    : kernels_(kernels),
      cache_(kernels),
      pool_(threads),
      shares_(pool_.threads()),
      counts_(pool_.threads()) {}

RetainedRenderer::Shown RetainedRenderer::Shown::of(SceneState& scene, ImageView frame) {
    return {
        frame.pixels,    frame.size, frame.stride, scene.identity(), DrawList::of(scene).revision(),
        scene.background};
}

void RetainedRenderer::damage_views(Size frame, bool slides_for_free) {
    for (const Pane& pane : views_.panes()) {
        const View& view = views_.all()[pane.view];
        if (view.changed) {
            damage_.add(pane.pixels);
        } else if (view.effect_state) {
            for (const Rect patch : view.effect_state->patches())
                damage_.add(view.widened(view.pixels.intersected(patch)));
        }
    }
    const std::span<const View> views = views_.all();
    for (auto view = views.begin(); view != views.end(); ++view) {
        if (view->slide == Point{}) continue;
        const Rect pixels = view->pixels;
        for (const Rect entering :
             parts_around(pixels, pixels.intersected(pixels.moved(view->slide))))
            damage_.add(entering);
        for (auto front = view + 1; front != views.end(); ++front)
            damage_.add(pixels.intersected(front->pixels.intersected(pixels).moved(view->slide)));
        // Copying a pixel costs about half of what painting one does.
        if (!slides_for_free || pixels.size() != frame) damage_.charge(pixels.area() / 2);
    }
}

void RetainedRenderer::slide_views(ImageView frame, SlidingFrame* own, FrameStats& stats) {
    scroll_ = Point{};
    for (const View& view : views_.of_cameras()) {
        if (view.slide == Point{} || damage_.covers(view.pixels)) continue;
        const bool is_whole = view.pixels == frame.bounds();
        scroll_ = is_whole ? std::optional(view.slide) : std::nullopt;
        stats.pixels_written += is_whole && own != nullptr
                                    ? own->slide(view.slide)
                                    : slide_in_place(frame.cropped(view.pixels), view.slide);
    }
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

void RetainedRenderer::paint_strip_of(SceneState& scene, const Canvas& strip,
                                      int view_index) const {
    const View& view = views_.all()[view_index];
    const Bands bands = damage_.bands();
    // A camera's effects may take colours from other bands than the strip's.
    const auto content = [&](const Canvas& target) {
        const Rect area = target.clip();
        for (int band = bands.at(area.y); bands.top(band) < area.bottom(); ++band) {
            paint_strip(target.clipped({area.x, bands.top(band), area.width, bands.height()}),
                        DrawList::of(scene), view, bins_[view_index].of_band(band),
                        scene.background);
        }
    };
    if (!view.has_frame_effects()) return content(strip);
    view.effect_state->paint_view(strip, view.pixels, std::ref(content));
}

void RetainedRenderer::paint(SceneState& scene, ImageView frame, FrameStats& stats) {
    const auto bands = damage_.groups();
    if (bands.empty()) return;
    const std::int64_t work = bin_items(DrawList::of(scene));
    const auto workers = static_cast<int>(
        std::clamp<std::int64_t>(work / least_work_of_a_thread, 1, pool_.threads()));
    shares_.deal(static_cast<int>(bands.size()), workers);
    pool_.run(workers, [&](int share, int worker) {
        const Canvas canvas(frame, kernels_, counts_[worker]);
        while (const auto band = shares_.take(share)) {
            for (const Rect region : bands[*band]) {
                for (const Pane& pane : views_.panes()) {
                    const Canvas strip = canvas.clipped(region.intersected(pane.pixels));
                    if (!strip.clip().empty()) paint_strip_of(scene, strip, pane.view);
                }
            }
        }
    });
    for (WorkerCounts& counts : counts_) {
        stats.pixels_written += std::exchange(counts.pixels, 0);
        stats.draw_ops += std::exchange(counts.ops, 0);
        stats.cell_visits.sampled += std::exchange(counts.cells, 0);
    }
}

FrameStats RetainedRenderer::draw_frame(SceneState& scene, ImageView frame, SlidingFrame* own) {
    // It is unset until this frame is whole, so that after a failure the next one starts afresh.
    const bool continues = std::exchange(shown_, std::nullopt) == Shown::of(scene, frame);
    DrawList& list = DrawList::of(scene);
    const bool rearranged = views_.update(scene.cameras, frame.size);
    damage_.reset(frame.size);
    if (!continues || rearranged) damage_.add_all();
    damage_views(frame.size, own != nullptr);
    FrameStats stats;
    const FrameContext context{scene.clock.time_ms, frame.size, kernels_, scene.clock.rewinds};
    list.update({scene, context, views_, cache_, damage_, stats});
    stats.pixels_written += cache_.take_pixel_count();

    const View& main = views_.of_cameras().front();
    const DrawList::Ground ground = list.ground(main);
    slide_views(frame, own, stats);
    if (own != nullptr && damage_.whole()) own->align(ground.anchor.x);
    if (own != nullptr) frame = own->view();
    damage_.finish(bands_for(ground, main.pixels.width));
    paint(scene, frame, stats);
    shown_ = Shown::of(scene, frame);
    return stats;
}

FrameStats RetainedRenderer::draw(SceneState& scene, SlidingFrame& frame) {
    return draw_frame(scene, frame.view(), &frame);
}

FrameStats RetainedRenderer::draw(SceneState& scene, ImageView frame, std::uint64_t image_serial) {
    if (shown_ == Shown::of(scene, frame) && !buffer_check_.is_same(frame, image_serial))
        invalidate();
    const FrameStats stats = draw_frame(scene, frame, nullptr);
    const Rect whole = frame.bounds();
    buffer_check_.note(frame, image_serial, scroll_ == Point{} ? painted() : std::span(&whole, 1));
    return stats;
}

}  // namespace rastile
