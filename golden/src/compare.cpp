#include <rastile/golden/compare.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <utility>
#include "wording.hpp"

namespace rastile::golden {
namespace {

constexpr int region_block = 8;

bool exceeds_tolerance(Pixel a, Pixel b, int tolerance) {
    if (a == b) return false;
    for (int shift = 0; shift < 32; shift += 8) {
        const int gap = static_cast<int>(a >> shift & 255) - static_cast<int>(b >> shift & 255);
        if (std::abs(gap) > tolerance) return true;
    }
    return false;
}

bool rows_are_equal(ConstImageView a, ConstImageView b, int y) {
    return a.size.width == b.size.width && y < a.size.height && y < b.size.height &&
           std::memcmp(a.row(y), b.row(y), a.size.width * sizeof(Pixel)) == 0;
}

/// Sets the flag of each pixel in row `y` that differs.
void flag_row(ConstImageView expected, ConstImageView actual, int y, const Tolerance& tolerance,
              std::uint8_t* flags) {
    const int expected_width = y < expected.size.height ? expected.size.width : 0;
    const int actual_width = y < actual.size.height ? actual.size.width : 0;
    const int shared = std::min(expected_width, actual_width);
    const int width = std::max(expected_width, actual_width);
    for (int x = 0; x < shared; ++x) {
        flags[x] = exceeds_tolerance(expected.at(x, y), actual.at(x, y), tolerance.channel) ? 1 : 0;
    }
    std::fill(flags + shared, flags + width, 1);
    for (const Rect mask : tolerance.masks) {
        const Rect hidden = mask.intersected({0, y, width, 1});
        std::fill_n(flags + hidden.x, hidden.width, 0);
    }
}

Pixel faint_grey(Pixel pixel) {
    const Pixel luma = (77 * (pixel >> 16 & 255) + 150 * (pixel >> 8 & 255) + 29 * (pixel & 255));
    return 0xFF000000 | (24 + luma / 256 * 3 / 8) * 0x010101;
}

void absorb(Region& region, const Region& other) {
    region = {region.bounds.united(other.bounds), region.pixels + other.pixels};
}

/// Empties the block at `start` and all that are joined to it, and gives their sum.
Region take_joined_blocks(std::vector<Region>& blocks, Size grid, Point start) {
    Region region;
    std::vector<Point> pending;
    const auto take = [&](Point at) {
        if (!Rect::at({}, grid).contains(at)) return;
        Region& block = blocks[static_cast<std::size_t>(at.y) * grid.width + at.x];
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

}  // namespace

std::string to_string(const Region& region) {
    if (region.pixels == 0) return "no pixel differs";
    return fmt::format("{} {} within {}", region.pixels,
                       region.pixels == 1 ? "pixel differs" : "pixels differ",
                       describe(region.bounds));
}

Difference::Difference(ConstImageView expected, ConstImageView actual, const Tolerance& tolerance)
    : size_(expected.bounds().united(actual.bounds()).size()) {
    for (int y = 0; y < size_.height; ++y) {
        if (rows_are_equal(expected, actual, y)) continue;
        differs_.resize(size_.area());
        std::uint8_t* flags = differs_.data() + static_cast<std::size_t>(y) * size_.width;
        flag_row(expected, actual, y, tolerance, flags);
        const auto count = std::count(flags, flags + size_.width, 1);
        if (count == 0) continue;
        int right = size_.width;
        while (flags[right - 1] == 0) --right;
        const auto left = static_cast<int>(std::find(flags, flags + right, 1) - flags);
        bounds_ = bounds_.united(Rect::from_edges(left, y, right, y + 1));
        pixels_ += count;
    }
    tolerable_ = expected.size == actual.size && pixels_ <= tolerance.pixels;
}

bool Difference::at(Point pixel) const noexcept {
    return bounds_.contains(pixel) &&
           differs_[static_cast<std::size_t>(pixel.y) * size_.width + pixel.x] != 0;
}

std::vector<Region> Difference::regions() const {
    const Size grid{ceil_div(bounds_.width, region_block), ceil_div(bounds_.height, region_block)};
    std::vector<Region> blocks(grid.area());
    for (int y = 0; y < bounds_.height; ++y) {
        Region* row = &blocks[static_cast<std::size_t>(y / region_block) * grid.width];
        for (int x = 0; x < bounds_.width; ++x) {
            const Point pixel = bounds_.origin() + Point{x, y};
            if (at(pixel)) absorb(row[x / region_block], {Rect::at(pixel, {1, 1}), 1});
        }
    }
    std::vector<Region> regions;
    for (int y = 0; y < grid.height; ++y) {
        for (int x = 0; x < grid.width; ++x) {
            const Region region = take_joined_blocks(blocks, grid, {x, y});
            if (region.pixels > 0) regions.push_back(region);
        }
    }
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
