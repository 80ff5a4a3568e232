#include "render/damage.hpp"

#include <utility>

namespace rastile {

namespace {

/// Repainting a rectangle on its own costs as much as this many more pixels would.
constexpr std::int64_t cost_of_a_rectangle = 4096;
/// This many are always kept apart, however small the frame.
constexpr std::int64_t free_rectangles = 32;

/// Whether repainting the box around two rectangles is no dearer than repainting each.
bool is_worth_joining(Rect a, Rect b, std::int64_t saving) {
    return a.united(b).area() <= a.area() + b.area() + saving;
}

}  // namespace

void Damage::reset(Size frame) {
    for (int band = 0; band < band_count_; ++band) {
        const Extent extent = std::exchange(extents_[band], {});
        for (int tile = extent.first; tile < extent.end; ++tile)
            boxes_[band * tiles_per_band_ + tile] = {};
    }
    frame_ = frame;
    band_count_ = 0;
    tiles_per_band_ = ceil_div(frame.width, tile_width);

    // Enough for any phase, so that scrolling never allocates.
    const std::size_t most_bands = frame.height / Bands::least_height + 2;
    extents_.resize(std::max(extents_.size(), most_bands));
    boxes_.resize(std::max(boxes_.size(), most_bands * tiles_per_band_));
    regions_.reserve(boxes_.size());
    regions_.clear();
    groups_.reserve(most_bands);
    groups_.clear();
    added_.reserve(
        std::min<std::int64_t>(frame.area() / cost_of_a_rectangle + free_rectangles, 1 << 16));
    added_.clear();
    cost_ = 0;
    whole_ = false;
}

void Damage::add(Rect pixels) {
    if (whole_ || pixels.empty()) return;

    if (added_.size() == added_.capacity()) return add_all();
    // Usually these are where one actor was and is.
    if (!added_.empty() && added_.back().overlaps(pixels) &&
        is_worth_joining(added_.back(), pixels, 0)) {
        const Rect before = std::exchange(added_.back(), added_.back().united(pixels));
        return charge(added_.back().area() - before.area());
    }
    added_.push_back(pixels);
    charge(pixels.area() + (std::ssize(added_) > free_rectangles ? cost_of_a_rectangle : 0));
}

void Damage::charge(std::int64_t pixels) {
    cost_ += pixels;
    whole_ |= cost_ >= frame_.area();
}

bool Damage::covers(Rect pixels) const {
    return whole_ ||
           std::ranges::any_of(added_, [&](Rect added) { return added.contains(pixels); });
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
        if (regions_.size() > earlier &&
            is_worth_joining(regions_.back(), region, cost_of_a_rectangle / 16)) {
            regions_.back() = regions_.back().united(region);
        } else {
            regions_.push_back(region);
        }
    }
}

void Damage::finish(Bands bands) {
    bands_ = bands;
    band_count_ = frame_.empty() ? 0 : bands.at(frame_.height - 1) + 1;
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
