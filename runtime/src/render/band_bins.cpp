#include "render/band_bins.hpp"

#include <numeric>

namespace rastile {

std::int64_t BandBins::cull(const DrawList& list, const View& view, Rect pixels, Bands bands) {
    const std::span<const DrawItem> items = list.order().items();
    const Point scroll = view.shift({});
    const Rect world = view.to_plane(pixels).moved(-scroll);
    std::int64_t area = 0;
    for (std::size_t first = 0; first < items.size(); first += PaintOrder::run_length) {
        if (!list.order().run_may_touch(first / PaintOrder::run_length, world)) continue;
        for (const DrawItem& item :
             items.subspan(first, std::min(PaintOrder::run_length, items.size() - first))) {
            Rect shown;
            if (!item.fixed_in_world) {
                shown = view.pixels_of(item.bounds, list.anchoring(item.slot)).intersected(pixels);
            } else if ((item.groups & view.sees) != 0 && view.sees_world) {
                shown = item.bounds.intersected(world).moved(scroll);
                if (view.zoomed() && !shown.empty())
                    shown = view.to_frame(shown).intersected(pixels);
            }
            if (shown.empty()) continue;
            const Point corner = item.bounds.origin() + scroll;
            const Blit blit = item.block != nullptr ? Blit{item.block, corner.x, corner.y}
                                                    : Blit{nullptr, static_cast<int>(item.slot)};
            visible_.push_back({blit, bands.at(shown.y), bands.at(shown.bottom() - 1)});
            area += shown.area();
        }
    }
    return area;
}

std::int64_t BandBins::fill(const DrawList& list, const View& view, Rect pixels, Bands bands) {
    // Room for a crowd to walk into view without a frame having to allocate.
    const std::size_t item_count = list.order().items().size();
    const std::size_t band_count = view.pixels.bottom() / bands.height + 2;
    if (visible_.capacity() < item_count) visible_.reserve(2 * item_count);
    binned_.reserve(3 * visible_.capacity() + 16 * band_count);

    visible_.clear();
    const std::int64_t area = pixels.empty() ? 0 : cull(list, view, pixels, bands);

    starts_.assign(band_count + 1, 0);
    for (const Visible& item : visible_) {
        for (int band = item.first_band; band <= item.last_band; ++band) ++starts_[band];
    }
    std::exclusive_scan(starts_.begin(), starts_.end(), starts_.begin(), 0U);
    if (binned_.size() < starts_.back()) binned_.resize(starts_.back());
    cursors_ = starts_;
    for (const Visible& item : visible_) {
        for (int band = item.first_band; band <= item.last_band; ++band) {
            binned_[cursors_[band]++] = item.blit;
        }
    }
    return area;
}

}  // namespace rastile
