#include "pictures/comparison.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace rastile::golden {
namespace {

bool exceeds_tolerance(Pixel a, Pixel b, int tolerance) {
    if (a == b) return false;
    for (int shift = 0; shift < 32; shift += 8) {
        const int gap = static_cast<int>(a >> shift & 255) - static_cast<int>(b >> shift & 255);
        if (std::abs(gap) > tolerance) return true;
    }
    return false;
}

void absorb(Region& region, const Region& other) {
    region = {region.bounds.united(other.bounds), region.pixels + other.pixels};
}

}  // namespace

RowComparer::RowComparer(const Picture& expected_picture, const Picture& actual_picture,
                         const Tolerance& tolerance)
    : size_(expected_picture.bounds().united(actual_picture.bounds()).size()),
      expected_rows_(expected_picture),
      actual_rows_(actual_picture),
      tolerance_(tolerance) {}

bool RowComparer::compare(int y) {
    expected = expected_rows_(y);
    actual = actual_rows_(y);
    differs.assign(size_.width, 0);
    if (std::equal(expected.begin(), expected.end(), actual.begin(), actual.end())) return false;
    const auto [shared, width] = std::minmax({expected.size(), actual.size()});
    for (std::size_t x = 0; x < shared; ++x) {
        differs[x] = exceeds_tolerance(expected[x], actual[x], tolerance_.channel) ? 1 : 0;
    }
    std::fill(differs.data() + shared, differs.data() + width, 1);
    for (const Rect mask : tolerance_.masks) {
        const Rect hidden = mask.intersected({0, y, size_.width, 1});
        std::fill_n(differs.data() + hidden.x, hidden.width, 0);
    }
    return std::ranges::find(differs, 1) != differs.end();
}

ClusterFinder::ClusterFinder(Size picture) {
    constexpr std::int64_t most_blocks = 1 << 18;
    const auto grid = [&] {
        return Size{ceil_div(picture.width, side_), ceil_div(picture.height, side_)};
    };
    while (grid().area() > most_blocks) side_ *= 2;
    grid_ = grid();
}

void ClusterFinder::add_row(int y, std::span<const std::uint8_t> differs) {
    blocks_.resize(grid_.area());
    Region* const row = &blocks_[static_cast<std::size_t>(y / side_) * grid_.width];
    const auto width = static_cast<int>(differs.size());
    for (int x = 0; x < width;) {
        if (differs[x++] == 0) continue;
        const int start = x - 1;
        const int block_end = std::min(width, (start / side_ + 1) * side_);
        while (x < block_end && differs[x] != 0) ++x;
        const Region run{{start, y, x - start, 1}, x - start};
        absorb(row[start / side_], run);
        absorb(total_, run);
    }
}

Region ClusterFinder::take_joined_blocks(Point start) {
    Region region;
    std::vector<Point> pending;
    const auto take = [&](Point at) {
        if (!Rect::at({}, grid_).contains(at)) return;
        Region& block = blocks_[static_cast<std::size_t>(at.y) * grid_.width + at.x];
        if (block.pixels == 0) return;
        absorb(region, std::exchange(block, {}));
        pending.push_back(at);
    };
    for (take(start); !pending.empty();) {
        const Point at = pending.back();
        pending.pop_back();
        for (int step = 0; step < 9; ++step) take(at + Point{step % 3 - 1, step / 3 - 1});
    }
    return region;
}

std::vector<Cluster> ClusterFinder::take_clusters() {
    std::vector<Cluster> clusters;
    for (int n = 0; n < std::ssize(blocks_); ++n) {
        if (blocks_[n].pixels == 0) continue;
        const Point seed = blocks_[n].bounds.origin();
        clusters.push_back({take_joined_blocks({n % grid_.width, n / grid_.width}), seed});
    }
    return clusters;
}

Comparison compare_pictures(const Picture& expected, const Picture& actual,
                            const Tolerance& tolerance) {
    RowComparer rows(expected, actual, tolerance);
    ClusterFinder finder(rows.size());
    for (int y = 0; y < rows.size().height; ++y) {
        if (rows.compare(y)) finder.add_row(y, rows.differs);
    }
    Comparison comparison{expected.size == actual.size && finder.total().pixels <= tolerance.pixels,
                          finder.total(), finder.take_clusters()};
    std::ranges::stable_sort(comparison.clusters, std::greater(),
                             [](const Cluster& cluster) { return cluster.region.pixels; });
    return comparison;
}

bool pictures_match(const Picture& expected, const Picture& actual, const Tolerance& tolerance) {
    if (expected.size != actual.size) return false;
    RowComparer rows(expected, actual, tolerance);
    std::int64_t allowed = tolerance.pixels;
    for (int y = 0; y < actual.size.height && allowed >= 0; ++y) {
        if (rows.compare(y)) allowed -= std::ranges::count(rows.differs, 1);
    }
    return allowed >= 0;
}

Pixel faint_grey(Pixel pixel) {
    const Pixel luma = (77 * (pixel >> 16 & 255) + 150 * (pixel >> 8 & 255) + 29 * (pixel & 255));
    return 0xFF000000 | (24 + luma / 256 * 3 / 8) * 0x010101;
}

Picture difference_picture(const Picture& expected, const Picture& actual,
                           const Tolerance& tolerance) {
    const auto rows = std::make_shared<RowComparer>(expected, actual, tolerance);
    return computed_picture(rows->size(), [rows](int y, Pixel* pixels) {
        rows->compare(y);
        for (std::size_t x = 0; x < rows->differs.size(); ++x) {
            const Pixel shown = x < rows->actual.size() ? rows->actual[x] : 0;
            pixels[x] = rows->differs[x] != 0 ? difference_color : faint_grey(shown);
        }
    });
}

}  // namespace rastile::golden
