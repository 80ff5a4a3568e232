#include "render/band_bins.hpp"

#include <functional>

namespace rastile {
namespace {

/// Every item is written to this many bins, and kept in those that it touches. That saves a loop
/// whose end could not be predicted.
constexpr int bins_written = 3;

}  // namespace

struct BandBins::Culled {
    Visible* next;
    std::uint32_t* steps;  ///< How many more items each band has than the one before.
    Bands bands;
    std::int64_t area = 0;

    void add(Blit blit, int top, int bottom, int width) {
        const std::ptrdiff_t first_band = bands.at(top);
        const std::ptrdiff_t end_band = bands.at(bottom - 1) + 1;
        *next++ = {blit, static_cast<int>(first_band), static_cast<int>(end_band)};
        ++steps[first_band];
        --steps[end_band];
        area += std::int64_t{width} * (bottom - top);
    }
};

/// Takes items up to the first that is not a plain blit, and returns how many that is. A crowd
/// spends its time here, so it is a loop of its own, with all that it needs in registers.
RASTILE_NEVER_INLINE std::size_t BandBins::cull_plain(std::span<const DrawItem> items,
                                                      std::uint32_t sees, Point scroll, Rect pixels,
                                                      Culled& culled) {
    Culled here = culled;
    auto item = items.begin();
    for (; item != items.end() && item->block != nullptr; ++item) {
        const auto [x, y, width, height] = item->bounds.moved(scroll);
        const int top = std::max(y + item->block->ink_top, pixels.y);
        const int bottom = std::min(y + item->block->ink_bottom, pixels.bottom());
        if (top < bottom && x < pixels.right() && x + width > pixels.x &&
            (item->groups & sees) != 0)
            here.add({item->block, x, y}, top, bottom, width);
    }
    culled = here;
    return item - items.begin();
}

/// `pixels` holds all of the swarm that may show.
void BandBins::cull_swarm(const DrawItem& item, const Footprint& footprint, const View& view,
                          Rect pixels, Culled& culled) {
    const Blit mark{nullptr, static_cast<int>(item.id)};
    const Point anchor = item.position + view.shift(footprint.anchoring);
    Culled here = culled;
    const auto add_each = [&](const auto& to_frame) {
        for (const auto& [block, x, y] : footprint.swarm->blits) {
            const Rect box{anchor.x + x, anchor.y + y, block->width, block->height};
            const Rect shown = to_frame(box);
            const int top = std::max(shown.y, pixels.y);
            const int bottom = std::min(shown.bottom(), pixels.bottom());
            if (top < bottom && shown.x < pixels.right() && shown.right() > pixels.x)
                here.add({block, box.x, box.y}, top, bottom, shown.width);
        }
    };
    here.add(mark, pixels.y, pixels.bottom(), 0);
    if (view.zoomed()) {
        add_each([&](Rect box) { return view.to_frame(box, footprint.anchoring.space, {}); });
    } else {
        add_each(std::identity{});
    }
    here.add(mark, pixels.y, pixels.bottom(), 0);
    culled = here;
}

void BandBins::cull_items(std::span<const DrawItem> items, const DrawList& list, const View& view,
                          Rect pixels, Culled& culled) {
    const Point scroll = view.shift({});
    const Rect world = view.to_plane(pixels).moved(-scroll);
    const bool direct = view.sees_world && !view.zoomed();
    for (auto rest = items; !rest.empty(); rest = rest.subspan(1)) {
        if (direct) rest = rest.subspan(cull_plain(rest, view.sees, scroll, pixels, culled));
        if (rest.empty()) break;
        const DrawItem& item = rest.front();
        if ((item.groups & view.sees) == 0) continue;
        const Rect shown =
            direct && item.fixed_in_world
                ? item.bounds.intersected(world).moved(scroll)
                : view.pixels_of(item.bounds, list.anchoring(item.id), list.effect_margin(item.id))
                      .intersected(pixels);
        if (shown.empty()) continue;
        if (item.in_pieces) {
            const Footprint& footprint = list.drawable(item.id).footprint();
            if (footprint.swarm != nullptr) cull_swarm(item, footprint, view, shown, culled);
            continue;
        }
        const Point corner = item.bounds.origin() + scroll;
        culled.add(item.block != nullptr ? Blit{item.block, corner.x, corner.y}
                                         : Blit{nullptr, static_cast<int>(item.id)},
                   shown.y, shown.bottom(), shown.width);
    }
}

/// Merges the items with `rows_`. Leaves in `ends_` how many more each band has than the one
/// before.
std::int64_t BandBins::cull(const DrawList& list, const View& view, Rect pixels, Bands bands) {
    const std::span<const DrawItem> items = list.order().items();
    const std::span<const DrawKey> keys = list.order().keys();
    Culled culled{visible_.data(), ends_.data(), bands};
    std::size_t done = 0;
    for (const SortedRow& row : rows_) {
        const std::size_t behind = std::ranges::lower_bound(keys, row.key) - keys.begin();
        if (behind > done)
            cull_items(items.subspan(done, behind - done), list, view, pixels, culled);
        done = behind;
        culled.add({nullptr, static_cast<int>(row.layer), row.top}, row.pixels.y,
                   row.pixels.bottom(), row.pixels.width / 4);  // Such layers are mostly sparse.
    }
    cull_items(items.subspan(done), list, view, pixels, culled);
    visible_count_ = culled.next - visible_.data();
    return culled.area;
}

void BandBins::scatter() {
    Blit* const binned = binned_.data();
    std::uint32_t* const all_ends = ends_.data();
    for (const Visible item : std::span(visible_).first(visible_count_)) {
        std::uint32_t* const ends = all_ends + item.first_band;
        const int band_count = item.end_band - item.first_band;
#pragma GCC unroll 3
        for (int band = 0; band < bins_written; ++band) {
            const std::uint32_t end = ends[band];
            binned[end] = item.blit;
            ends[band] = end + (band == 0 || band < band_count ? 1 : 0);
        }
        for (int band = bins_written; band < band_count; ++band) binned[ends[band]++] = item.blit;
    }
}

std::int64_t BandBins::fill(const DrawList& list, const View& view, Rect pixels, Bands bands) {
    rows_.clear();

    if (!pixels.empty()) list.list_rows(view, pixels, rows_);
    std::ranges::sort(rows_, {}, &SortedRow::key);

    // Room for a crowd to walk into view without a frame having to allocate.
    const std::size_t swarms = list.swarm_capacity();
    const std::size_t item_count = list.order().items().size() + rows_.size() + swarms;
    const std::size_t band_count = view.pixels.bottom() / Bands::least_height + 1 + bins_written;
    visible_.reserve(list.order().capacity() + rows_.capacity() + swarms);
    if (visible_.size() < item_count) visible_.resize(item_count);
    binned_.reserve(3 * visible_.capacity() + 16 * band_count);

    ends_.assign(band_count, 0);
    visible_count_ = 0;
    const std::int64_t area = pixels.empty() ? 0 : cull(list, view, pixels, bands);

    starts_.resize(band_count);
    std::uint32_t in_band = 0;
    std::uint32_t total = 0;
    for (std::size_t band = 0; band < band_count; ++band) {
        in_band += ends_[band];
        starts_[band] = ends_[band] = total;
        total += in_band + 1;  // The spare place takes what is written and not kept.
    }
    if (binned_.size() < total) binned_.resize(total);
    scatter();
    return area;
}

}  // namespace rastile
