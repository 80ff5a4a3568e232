#pragma once
#include "kernels/clipping.hpp"
#include "kernels/vector_math.hpp"

#if RASTILE_UNPACKS

namespace rastile::kernels {
namespace {

/// Draws the cells from `first` up to `end`, each from top to bottom with its colours in a
/// register. `patch` is the first one's target. What one cell spills past its width, the next one
/// covers.
template <int vectors, class AnyPatch>
void draw_packed_cells(AnyPatch patch, const CellRun& run, int first, int end) {
    const int skipped = packed_colors + run.start.y * vectors;
    const auto down_cell = [&](const auto& pixels_at) {
#pragma GCC unroll 2
        for (std::ptrdiff_t y = 0; y < patch.height; ++y) {
            Pixel* const to = patch.target_row(y);
#pragma GCC unroll 4
            for (int i = 0; i < vectors; ++i) store(to + i * lanes, pixels_at(y * vectors + i));
        }
    };
    const auto picture = [](const PackedCells& cells, int cell) {
        return cells.pictures + cells.keys[cell] * cells.words_each;
    };
    for (int cell = first; cell < end; ++cell, patch.target += run.cell_width) {
        const std::uint32_t* const ground = picture(run.packed_ground, cell);
        const std::uint32_t* const overlay =
            run.overlay != nullptr ? picture(run.packed_overlay, cell) : nullptr;
        const Pixels ground_colors = load(ground);
        // A picture's colours all differ, so only a clear one begins with two zeros.
        if (overlay == nullptr || (overlay[0] | overlay[1]) == 0) {
            down_cell([&](std::ptrdiff_t word) {
                return unpacked(ground_colors, ground + skipped + word);
            });
            continue;
        }
        const Pixels overlay_colors = load(overlay);
        down_cell([&](std::ptrdiff_t word) {
            return opaque_or(unpacked(overlay_colors, overlay + skipped + word),
                             unpacked(ground_colors, ground + skipped + word));
        });
    }
}

constexpr int fewest_packed_cells = 4;
constexpr int tallest_packed_run = 32;
constexpr int widest_packed_fringe = 160;

/// For cells that an edge of the target may cut: draws them aside, and copies what is within.
template <int vectors>
void draw_packed_fringe(ImageView target, const CellRun& run, int first, int end) {
    constexpr int stride = widest_packed_fringe + 2 * lanes;
    alignas(64) Pixel aside[stride * tallest_packed_run];
    draw_packed_cells<vectors>(Patch{aside, stride, nullptr, 0, 0, target.size.height}, run, first,
                               end);
    for (int y = 0; y < target.size.height; ++y) {
        const int x =
            first * run.cell_width - run.start.x + (run.shifts != nullptr ? run.shifts[y] : 0);
        const int left = std::max(x, 0);
        const int count = std::min(x + (end - first) * run.cell_width, target.size.width) - left;
        if (count <= 0) continue;
        const Pixel* const from = aside + y * stride + (left - x);
        Pixel* const to = target.row(y) + left;
        if (count < lanes) {
            store_first(to, load(from), count);
            continue;
        }
        for (int i = 0; i < count - lanes; i += lanes) store(to + i, load(from + i));
        store(to + count - lanes, load(from + count - lanes));
    }
}

/// Gives false, having done nothing, if the run is not packed or is mostly fringes.
template <int vectors>
bool draw_packed_run(ImageView target, const CellRun& run) {
    if (run.packed_ground.pictures == nullptr ||
        (run.overlay != nullptr && run.packed_overlay.pictures == nullptr))
        return false;
    const int width = run.cell_width;
    const auto [leftmost, rightmost] = shift_range(run.shifts, target.bounds());
    const int first = (run.start.x - rightmost) / width;
    const int end = ceil_div(run.start.x - leftmost + target.size.width, width);
    const int first_whole = std::min(ceil_div(run.start.x - leftmost, width), end);
    const int end_whole = std::max(
        floor_div(run.start.x - rightmost + target.size.width - vectors * lanes, width) + 1,
        first_whole);
    if (end_whole - first_whole < fewest_packed_cells || target.size.height > tallest_packed_run ||
        std::max(first_whole - first, end - end_whole) * width > widest_packed_fringe)
        return false;

    const Patch whole{target.pixels + (first_whole * width - run.start.x),
                      target.stride,
                      nullptr,
                      0,
                      0,
                      target.size.height};
    if (first < first_whole) draw_packed_fringe<vectors>(target, run, first, first_whole);
    if (run.shifts != nullptr) {
        draw_packed_cells<vectors>(ShearedPatch{whole, run.shifts}, run, first_whole, end_whole);
    } else {
        draw_packed_cells<vectors>(whole, run, first_whole, end_whole);
    }
    if (end_whole < end) draw_packed_fringe<vectors>(target, run, end_whole, end);
    return true;
}

}  // namespace
}  // namespace rastile::kernels

#endif
