#include "report/patches.hpp"

#include <algorithm>
#include <cmath>

namespace rastile::golden {
namespace {

constexpr std::int64_t most_pixels_shown_whole = 1 << 20;
constexpr std::int64_t most_pixels_in_patches = 1 << 22;
constexpr std::int64_t least_patch_pixels = 1 << 16;
constexpr std::int64_t most_overview_pixels = 1 << 18;
constexpr int longest_patch_side = 8192;  ///< Some browsers draw no longer image.
constexpr int patch_margin = 64;

bool fits_patch(Rect area, std::int64_t pixels) {
    return area.area() <= pixels && std::max(area.width, area.height) <= longest_patch_side;
}

/// As much of `wanted` as has at most `pixels`, around `seed`.
Rect window_around(Point seed, Rect wanted, std::int64_t pixels) {
    const auto limit = [](int length, std::int64_t room) {
        return static_cast<int>(std::min<std::int64_t>({length, room, longest_patch_side}));
    };
    const auto side = static_cast<std::int64_t>(std::sqrt(static_cast<double>(pixels)));
    const int width = limit(wanted.width, std::max(side, pixels / wanted.height));
    const int height = limit(wanted.height, pixels / width);
    return {std::clamp(seed.x - width / 2, wanted.x, wanted.right() - width),
            std::clamp(seed.y - patch_margin, wanted.y, wanted.bottom() - height), width, height};
}

std::vector<Rect> choose_windows(Rect whole, std::span<const Cluster> clusters) {
    if (fits_patch(whole, most_pixels_shown_whole)) return {whole};
    if (clusters.empty()) return {window_around({}, whole, most_pixels_shown_whole)};
    const auto around = [&](Rect area) { return inflated(area, patch_margin).intersected(whole); };
    Rect all;
    for (const Cluster& cluster : clusters) all = all.united(cluster.region.bounds);
    if (fits_patch(around(all), most_pixels_shown_whole)) return {around(all)};

    std::vector<Rect> windows;
    std::int64_t spare = most_pixels_in_patches - (std::ssize(clusters) - 1) * least_patch_pixels;
    for (const auto& [region, seed] : clusters) {
        const auto holds = [bounds = region.bounds](Rect window) {
            return window.contains(bounds);
        };
        if (std::ranges::none_of(windows, holds)) {
            windows.push_back(window_around(seed, around(region.bounds), spare));
            spare -= windows.back().area();
        }
        spare += least_patch_pixels;
    }
    return windows;
}

Image image_for(const Patch& patch, Size picture) {
    const Rect inside = patch.bounds.intersected(Rect::at({}, picture));
    return Image(Size{ceil_div(inside.width, patch.step), ceil_div(inside.height, patch.step)});
}

void sample_row(const Patch& patch, std::span<const Pixel> row, int y, Image& image) {
    if (y >= image.height()) return;
    Pixel* const target = image.view().row(y);
    for (int x = 0; x < image.width(); ++x) target[x] = row[patch.bounds.x + x * patch.step];
}

}  // namespace

std::vector<Patch> cut_patches(const Picture& expected, const Picture& actual,
                               const Tolerance& tolerance, std::span<const Cluster> clusters) {
    RowComparer rows(expected, actual, tolerance);
    const Rect whole = Rect::at({}, rows.size());
    const std::vector<Rect> windows = choose_windows(whole, clusters);
    std::vector<Patch> patches;
    if (windows.front() != whole) {
        Patch& overview = patches.emplace_back(Patch{whole, 2});
        while (!fits_patch(
            {0, 0, ceil_div(whole.width, overview.step), ceil_div(whole.height, overview.step)},
            most_overview_pixels)) {
            ++overview.step;
        }
    }
    for (const Rect window : windows) patches.push_back({window});
    const bool has_both = !expected.size.empty() && !actual.size.empty();
    for (Patch& patch : patches) {
        patch.expected = image_for(patch, expected.size);
        patch.actual = image_for(patch, actual.size);
        if (has_both) patch.mask = image_for(patch, whole.size());
    }
    for (int y = 0; y < whole.height; ++y) {
        const bool differs = rows.compare(y) && has_both;
        for (Patch& patch : patches) {
            const int down = y - patch.bounds.y;
            if (down < 0 || down >= patch.bounds.height) continue;
            if (down % patch.step == 0) {
                sample_row(patch, rows.expected, down / patch.step, patch.expected);
                sample_row(patch, rows.actual, down / patch.step, patch.actual);
            }
            if (!differs) continue;
            Pixel* const mask = patch.mask.view().row(down / patch.step);
            for (int x = 0; x < patch.bounds.width; ++x) {
                if (rows.differs[patch.bounds.x + x] != 0) mask[x / patch.step] = difference_color;
            }
        }
    }
    return patches;
}

}  // namespace rastile::golden
