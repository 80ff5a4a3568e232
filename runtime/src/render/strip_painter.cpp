#include "render/strip_painter.hpp"

#include <array>

#include "render/layer_drawable.hpp"

namespace rastile {
namespace {

/// Cutting a strip costs about as much as drawing a run of this many cells.
constexpr int least_hiding_cells = 6;

/// Those before the first null block.
std::span<const Blit> leading_blits(std::span<const Blit> bin) {
    return bin.first(std::ranges::find(bin, nullptr, &Blit::block) - bin.begin());
}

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

/// Paints a strip, and leaves out all that opaque cells hide.
///
/// Source-over of an opaque pixel gives that pixel, whatever was beneath. So where a layer is
/// opaque, painting can begin with it: the background and every item behind it change nothing.
class StripPainter {
public:
    /// With `zooms` false, the canvas is of the view's plane.
    StripPainter(const DrawList& list, const View& view, std::span<const Blit> bin,
                 Color background, bool zooms)
        : list_(list), view_(view), bin_(bin), background_(background), zooms_(zooms) {}

    void paint(const Canvas& strip);
    /// Draws the bin's items from `first` on, over what is there.
    void paint_items(const Canvas& strip, std::size_t first) const;

private:
    /// A layer that may hide what is behind it.
    struct Cover {
        CellGrid grid;
        std::size_t place;  ///< In the bin.
    };

    /// Paints a strip in which no cover from `covers` on has a run worth using.
    void paint_behind(const Canvas& strip, std::size_t covers) const;
    void paint_on_cover(const Canvas& strip, std::size_t cover) const;
    /// Draws up to the first null block, and returns how many blits that is.
    [[nodiscard]] std::size_t paint_blits(const Canvas& world, std::span<const Blit> rest) const;
    [[nodiscard]] Canvas canvas_for(Space space, const Canvas& strip) const {
        return zooms_ ? view_.canvas_for(space, strip) : strip;
    }

    const DrawList& list_;
    const View& view_;
    std::span<const Blit> bin_;
    Color background_;
    bool zooms_;
    std::array<Cover, 12> covers_;  ///< The rearmost; any others are simply drawn.
    std::size_t cover_count_ = 0;
    const LayerDrawable* rearmost_layer_ = nullptr;
    std::size_t rearmost_place_ = 0;
};

void StripPainter::paint(const Canvas& strip) {
    for (std::size_t place = 0; place < bin_.size() && cover_count_ < covers_.size(); ++place) {
        if (bin_[place].block != nullptr) continue;
        const LayerDrawable* layer = list_.layer(static_cast<std::uint32_t>(bin_[place].x));
        if (layer == nullptr) continue;
        if (rearmost_layer_ == nullptr) {
            rearmost_layer_ = layer;
            rearmost_place_ = place;
        }
        const auto grid = zooms_ ? std::nullopt : layer->grid(view_, strip.clip());
        if (grid) covers_[cover_count_++] = {*grid, place};
    }
    paint_behind(strip, cover_count_);
}

void StripPainter::paint_behind(const Canvas& strip, std::size_t covers) const {
    if (covers == 0) {
        if (rearmost_layer_ != nullptr && rearmost_layer_->hides(view_, strip.clip()))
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
    const auto blits = leading_blits(rest);
    const Rect across = view_.to_plane(view_.pixels);
    if (!zooms_ && is_crowd(blits, {across.x, world.clip().y, across.width, world.clip().height})) {
        world.draw_crowd(blits);
    } else {
        world.draw(blits);
    }
    return blits.size();
}

void StripPainter::paint_items(const Canvas& strip, std::size_t first) const {
    const Canvas world = canvas_for(Space::world, strip);
    for (std::size_t place = first; place < bin_.size();) {
        if (bin_[place].block != nullptr) {
            place += paint_blits(world, bin_.subspan(place));
            continue;
        }

        const Blit mark = bin_[place++];
        const auto id = static_cast<std::uint32_t>(mark.x);
        const Anchoring& anchoring = list_.anchoring(id);
        const Canvas canvas = canvas_for(anchoring.space, strip);
        const DrawItem& item = list_.order().item(id);
        const Point anchor = item.position + view_.shift(anchoring);
        if (!item.in_pieces) {
            list_.drawable(id).paint(canvas, anchor, view_);
        } else if (const LayerDrawable* const layer = list_.layer(id)) {
            layer->paint_row(canvas, anchor, view_, mark.y);
        } else {
            const auto blits = leading_blits(bin_.subspan(place));
            canvas.draw(blits, {.blend = list_.drawable(id).footprint().swarm->blend});
            place += blits.size() + 1;
        }
    }
}

/// How many items, from the back, are worth drawing at their own size and then scaling as one.
/// Scaling commutes with blending, so the pixels are those of scaling each.
std::size_t count_scaled_together(const DrawList& list, const View& view,
                                  std::span<const Blit> bin) {
    constexpr double least_zoom = 1.0 / 3;
    if (view.factor < least_zoom) return 0;
    if (view.effect_state && !view.effect_state->effects().line_background.empty()) return 0;
    bool any_layer = false;
    std::size_t count = 0;
    for (; count < bin.size(); ++count) {
        if (bin[count].block != nullptr) continue;
        const auto id = static_cast<std::uint32_t>(bin[count].x);
        const Footprint& footprint = list.drawable(id).footprint();
        if (footprint.anchoring.space != Space::world || footprint.has_frame_effects) break;
        any_layer |= list.layer(id) != nullptr;
    }
    return any_layer || view.factor > 1 ? count : 0;
}

/// Replaces the strip with a scaled copy of the plane, which `paint_plane` draws piece by piece.
template <class PaintPlane>
void scale_plane(const Canvas& strip, const Zoom& zoom, const PaintPlane& paint_plane) {
    constexpr int most_pixels = 1 << 14;
    alignas(64) std::array<Pixel, most_pixels> scratch;
    const Rect clip = strip.clip();
    const int plane_width = std::min(most_pixels / zoom.to_plane(clip).height, 1024) & -16;
    const int piece_width = std::max(1, snap((plane_width - 2) * zoom.factor()));
    for (int x = clip.x; x < clip.right(); x += piece_width) {
        const Canvas piece = strip.clipped({x, clip.y, piece_width, clip.height});
        const Rect area = zoom.to_plane(piece.clip());
        const ImageView plane{scratch.data(), area.size(), plane_width};
        paint_plane(strip.onto(plane, area.origin()));
        strip.kernels().scale(piece.pixels(), plane, zoom.columns(x), zoom.rows(clip.y),
                              -area.origin());
        piece.count(piece.clip());
    }
}

}  // namespace

void paint_strip(const Canvas& strip, const DrawList& list, const View& view,
                 std::span<const Blit> bin, Color background) {
    StripPainter painter(list, view, bin, background, view.zoomed());
    const std::size_t together = view.zoomed() ? count_scaled_together(list, view, bin) : 0;
    if (together == 0) return painter.paint(strip);
    scale_plane(strip, view.zoom, [&](const Canvas& plane) {
        StripPainter(list, view, bin.first(together), background, false).paint(plane);
    });
    painter.paint_items(strip, together);
}

}  // namespace rastile
