#include <rastile/golden/compare.hpp>

#include <fmt/core.h>

#include <algorithm>

#include "pictures/comparison.hpp"
#include "wording.hpp"

namespace rastile::golden {

std::string to_string(const Region& region) {
    if (region.pixels == 0) return "no pixel differs";
    return fmt::format("{} {} within {}", region.pixels,
                       region.pixels == 1 ? "pixel differs" : "pixels differ",
                       describe(region.bounds));
}

Difference::Difference(ConstImageView expected, ConstImageView actual, const Tolerance& tolerance)
    : size_(expected.bounds().united(actual.bounds()).size()) {
    const Picture before = picture_of(expected);
    const Picture after = picture_of(actual);
    RowComparer rows(before, after, tolerance);
    ClusterFinder finder(size_);
    for (int y = 0; y < size_.height; ++y) {
        if (!rows.compare(y)) continue;
        differs_.resize(size_.area());
        std::ranges::copy(rows.differs, &differs_[static_cast<std::size_t>(y) * size_.width]);
        finder.add_row(y, rows.differs);
    }
    bounds_ = finder.total().bounds;
    pixels_ = finder.total().pixels;
    tolerable_ = expected.size == actual.size && pixels_ <= tolerance.pixels;
}

bool Difference::at(Point pixel) const noexcept {
    return bounds_.contains(pixel) &&
           differs_[static_cast<std::size_t>(pixel.y) * size_.width + pixel.x] != 0;
}

std::vector<Region> Difference::regions() const {
    ClusterFinder finder(size_);
    const auto width = static_cast<std::size_t>(size_.width);
    for (int y = bounds_.y; y < bounds_.bottom(); ++y)
        finder.add_row(y, {&differs_[y * width], width});
    std::vector<Region> regions;
    for (const Cluster& cluster : finder.take_clusters()) regions.push_back(cluster.region);
    return regions;
}

Image Difference::picture(ConstImageView actual) const {
    Image picture(size_);
    for (int y = 0; y < size_.height; ++y) {
        for (int x = 0; x < size_.width; ++x) {
            const Pixel shown = actual.bounds().contains(Point{x, y}) ? actual.at(x, y) : 0;
            picture.at(x, y) = at({x, y}) ? difference_color : faint_grey(shown);
        }
    }
    return picture;
}

}  // namespace rastile::golden
