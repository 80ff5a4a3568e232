#pragma once
#include <span>
#include <vector>

#include "render/draw_list.hpp"
#include "render/layer_drawable.hpp"

namespace rastile {

/// For one view, the items that touch each band, in the order of drawing. A plain actor is the
/// blit that draws it. Any other item is a blit with a null block, whose `x` is the item's id.
/// For a row of a y-sorted layer, `y` is the row's top. A swarm's blits stand between two such
/// marks.
class BandBins {
public:
    /// Bins what shows within `pixels`, and gives the area that it covers, overlaps included.
    std::int64_t fill(const DrawList& list, const View& view, Rect pixels, Bands bands);

    /// Empty for a band outside the pixels last binned.
    [[nodiscard]] std::span<const Blit> of_band(int band) const {
        if (band >= std::ssize(starts_)) return {};
        return std::span(binned_).subspan(starts_[band], ends_[band] - starts_[band]);
    }

private:
    struct Visible {
        Blit blit;
        int first_band;
        int end_band;
    };
    struct Culled;

    static std::size_t cull_plain(std::span<const DrawItem> items, std::uint32_t sees, Point scroll,
                                  Rect pixels, Culled& culled);

    static void cull_items(std::span<const DrawItem> items, const DrawList& list, const View& view,
                           Rect pixels, Culled& culled);
    static void cull_swarm(const DrawItem& item, const Footprint& footprint, const View& view,
                           Rect pixels, Culled& culled);
    std::int64_t cull(const DrawList& list, const View& view, Rect pixels, Bands bands);
    void scatter();

    std::vector<SortedRow> rows_;
    std::vector<Visible> visible_;
    std::size_t visible_count_ = 0;
    std::vector<std::uint32_t> starts_;
    std::vector<std::uint32_t> ends_;
    std::vector<Blit> binned_;
};

}  // namespace rastile
