#include "render/band_bins.hpp"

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

/// Leaves in `ends_` how many more items each band has than the one before.
std::int64_t BandBins::cull(const DrawList& list, const View& view, Rect pixels, Bands bands) {
    const std::span<const DrawItem> items = list.order().items();
    const Point scroll = view.shift({});
    const Rect world = view.to_plane(pixels).moved(-scroll);
    const bool direct = view.sees_world && !view.zoomed();
    Culled culled{visible_.data(), ends_.data(), bands};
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
        const Point corner = item.bounds.origin() + scroll;
        culled.add(item.block != nullptr ? Blit{item.block, corner.x, corner.y}
                                         : Blit{nullptr, static_cast<int>(item.id)},
                   shown.y, shown.bottom(), shown.width);
    }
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
    // Room for a crowd to walk into view without a frame having to allocate.
    const std::size_t item_count = list.order().items().size();
    const std::size_t band_count = view.pixels.bottom() / Bands::least_height + 1 + bins_written;
    visible_.reserve(list.order().capacity());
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
