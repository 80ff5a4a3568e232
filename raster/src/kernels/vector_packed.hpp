#pragma once
#include "kernels/clipping.hpp"
#include "kernels/vector_math.hpp"

#if RASTILE_UNPACKS

namespace rastile::kernels {
namespace {

/// Draws the cells from `first` up to `end`, each from top to bottom with its colours in a
/// register. `patch` is the first one's target. As in `cell_run_row`, the next cell covers what one
/// spills.
template <int vectors, class AnyPatch>
void draw_packed_cells(AnyPatch patch, const CellRun& run, int first, int end) {
    const int skipped = packed_colors + run.start.y * vectors;
    const auto down_cell = [&](const auto& pixels_at) {
#pragma GCC unroll 2
        for (int y = 0; y < patch.height; ++y) {
            Pixel* const to = patch.target_row(y);
#pragma GCC unroll 4
            for (int i = 0; i < vectors; ++i)
                store(to + i * lanes, pixels_at(skipped + y * vectors + i));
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
            down_cell([&](int word) { return unpacked(ground_colors, ground + word); });
            continue;
        }
        const Pixels overlay_colors = load(overlay);
        down_cell([&](int word) {
            return opaque_or(unpacked(overlay_colors, overlay + word),
                             unpacked(ground_colors, ground + word));
        });
    }
}

}  // namespace
}  // namespace rastile::kernels

#endif
