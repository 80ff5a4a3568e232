#include "render/damage.hpp"

#include <utility>

namespace rastile {

namespace {

/// Repainting a rectangle on its own costs as much as this many more pixels would.
constexpr std::int64_t cost_of_a_rectangle = 256;

}  // namespace

void Damage::reset(Size frame, Bands bands) {
    for (int band = 0; band < band_count_; ++band) {
        const Extent extent = std::exchange(extents_[band], {});
        for (int tile = extent.first; tile < extent.end; ++tile)
            boxes_[band * tiles_per_band_ + tile] = {};
    }
    frame_ = frame;
    bands_ = bands;
    band_count_ = frame.empty() ? 0 : bands.at(frame.height - 1) + 1;
    tiles_per_band_ = ceil_div(frame.width, tile_width);

    // Enough for any phase, so that scrolling never allocates.
    const std::size_t most_bands = frame.height / Bands::least_height + 2;
    extents_.resize(std::max(extents_.size(), most_bands));
    boxes_.resize(std::max(boxes_.size(), most_bands * tiles_per_band_));
    regions_.reserve(boxes_.size());
    regions_.clear();
    groups_.reserve(most_bands);
    groups_.clear();
    added_.reserve(std::min<std::int64_t>(frame.area() / cost_of_a_rectangle, 1 << 16));
    added_.clear();
    cost_ = 0;
    whole_ = false;
}

void Damage::add(Rect pixels) {
    if (whole_ || pixels.empty()) return;
    // Past this much change, keeping track costs more than it can save.
    cost_ += pixels.area() + cost_of_a_rectangle;
    if (cost_ >= frame_.area() || added_.size() == added_.capacity()) return add_all();
    added_.push_back(pixels);
}

void Damage::mark(Rect pixels) {
    const int first = pixels.x / tile_width;
    const int end = (pixels.right() - 1) / tile_width + 1;
    for (int band = bands_.at(pixels.y); bands_.top(band) < pixels.bottom(); ++band) {
        Extent& extent = extents_[band];
        extent = {std::min(extent.first, first), std::max(extent.end, end)};
        for (int tile = first; tile < end; ++tile) {
            Box& box = boxes_[band * tiles_per_band_ + tile];
            const Rect inside =
                pixels.moved({-tile * tile_width, -bands_.top(band)})
                    .intersected({0, 0, tile_width, bands_.height()})
                    .united(Rect::from_edges(box.left, box.top, box.right, box.bottom));
            box = {static_cast<std::uint8_t>(inside.x), static_cast<std::uint8_t>(inside.y),
                   static_cast<std::uint8_t>(inside.right()),
                   static_cast<std::uint8_t>(inside.bottom())};
        }
    }
}

void Damage::collect_band(int band) {
    const std::size_t earlier = regions_.size();
    for (int tile = extents_[band].first; tile < extents_[band].end; ++tile) {
        const Box box = boxes_[band * tiles_per_band_ + tile];
        if (box.right == 0) continue;
        const Rect region = Rect::from_edges(box.left, box.top, box.right, box.bottom)
                                .moved({tile * tile_width, bands_.top(band)});
        if (regions_.size() > earlier && regions_.back().right() == region.x) {
            regions_.back() = regions_.back().united(region);
        } else {
            regions_.push_back(region);
        }
    }
}

void Damage::finish() {
    if (!whole_) {
        for (const Rect pixels : added_) mark(pixels);
    }
    for (int band = 0; band < band_count_; ++band) {
        const std::size_t earlier = regions_.size();
        if (whole_) {
            regions_.push_back(
                Rect::at({}, frame_)
                    .intersected({0, bands_.top(band), frame_.width, bands_.height()}));
        } else {
            collect_band(band);
        }
        if (regions_.size() > earlier) groups_.push_back(std::span(regions_).subspan(earlier));
    }
}

}  // namespace rastile
