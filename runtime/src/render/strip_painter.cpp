#include "render/strip_painter.hpp"

#include "render/layer_drawable.hpp"

namespace rastile {
namespace {

/// Cutting a strip costs about as much as drawing a run of this many cells.
constexpr int least_hiding_cells = 6;

/// Whether opaque and cut-out blits cover some rows so many times over that it pays to find what
/// they hide. A few of them stand for the rest.
bool is_crowd(std::span<const Blit> blits, Rect rows) {
    constexpr int least_depth = 3;
    constexpr std::size_t sampled = 32;
    if (blits.size() < sampled) return false;
    std::int64_t area = 0;
    for (std::size_t index = 0; index < sampled; ++index) {
        const auto [block, x, y] = blits[index * blits.size() / sampled];
        if (block->ink_mask == nullptr || block->coverage == Coverage::translucent) continue;
        area += rows.intersected({rows.x, y, block->width, block->height}).area();
    }
    return area * std::ssize(blits) / std::int64_t{sampled} >= least_depth * rows.area();
}

}  // namespace

StripPainter::StripPainter(const DrawList& list, const View& view, std::span<const Blit> bin,
                           Color background)
    : list_(list), view_(view), bin_(bin), background_(background) {
    for (std::size_t place = 0; place < bin.size() && cover_count_ < covers_.size(); ++place) {
        if (bin[place].block != nullptr) continue;
        const LayerDrawable* layer = list.layer(static_cast<std::uint32_t>(bin[place].x));
        if (layer == nullptr) continue;
        if (rearmost_layer_ == nullptr) {
            rearmost_layer_ = layer;
            rearmost_place_ = place;
        }
        if (const auto grid = layer->grid(view)) covers_[cover_count_++] = {*grid, place};
    }
}

void StripPainter::paint_behind(const Canvas& strip, std::size_t covers) const {
    if (covers == 0) {
        if (rearmost_layer_ != nullptr && rearmost_layer_->samples_hide(view_, strip.clip()))
            return paint_items(strip, rearmost_place_);
        view_.clear(strip, background_);
        return paint_items(strip, 0);
    }
    const std::size_t cover = covers - 1;
    const auto columns = [&](int begin, int end) {
        return strip.clipped({begin, strip.clip().y, end - begin, strip.clip().height});
    };
    const int right = strip.clip().right();
    for (int x = strip.clip().x; x < right;) {
        Interval run =
            covers_[cover].grid.first_solid_run(columns(x, right).clip(), least_hiding_cells);
        if (run.empty()) run = {right, right};
        if (x < run.begin) paint_behind(columns(x, run.begin), cover);
        if (!run.empty()) paint_on_cover(columns(run.begin, run.end), cover);
        x = run.end;
    }
}

void StripPainter::paint_on_cover(const Canvas& strip, std::size_t cover) const {
    const auto& [grid, place] = covers_[cover];
    const bool overlaid = cover + 1 < cover_count_ && covers_[cover + 1].place == place + 1 &&
                          grid.lines_up_with(covers_[cover + 1].grid, strip.clip());
    grid.paint_solid(strip, overlaid ? &covers_[cover + 1].grid : nullptr);
    paint_items(strip, place + (overlaid ? 2 : 1));
}

std::size_t StripPainter::paint_blits(const Canvas& world, std::span<const Blit> rest) const {
    const auto blits = rest.first(std::ranges::find(rest, nullptr, &Blit::block) - rest.begin());
    const Rect rows{view_.pixels.x, world.clip().y, view_.pixels.width, world.clip().height};
    if (!view_.zoomed() && is_crowd(blits, rows)) {
        world.draw_crowd(blits);
    } else {
        world.draw(blits);
    }
    return blits.size();
}

void StripPainter::paint_items(const Canvas& strip, std::size_t first) const {
    const Canvas world = view_.canvas_for(Space::world, strip);
    const Cover* cover = covers_.data();
    const Cover* const covers_end = cover + cover_count_;
    for (std::size_t place = first; place < bin_.size();) {
        if (bin_[place].block != nullptr) {
            place += paint_blits(world, bin_.subspan(place));
            continue;
        }
        while (cover != covers_end && cover->place < place) ++cover;
        if (cover != covers_end && cover->place == place) {
            cover->grid.paint(strip);
            ++place;
            continue;
        }
        const auto id = static_cast<std::uint32_t>(bin_[place++].x);
        const Anchoring& anchoring = list_.anchoring(id);
        list_.drawable(id).paint(view_.canvas_for(anchoring.space, strip),
                                 list_.order().item(id).position + view_.shift(anchoring), view_);
    }
}

}  // namespace rastile
