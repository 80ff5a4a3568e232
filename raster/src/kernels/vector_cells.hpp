#pragma once
#include "kernels/vector_math.hpp"
#include "kernels/vector_packed.hpp"

namespace rastile::kernels {
namespace {

struct RunPlace {
    int cell;
    int column;
};

/// Draws one row of pixels across a run of cells. Each cell is written as whole vectors, `vectors`
/// of them if that is not 0. What spills past a cell is overwritten by the next one, so the row is
/// exact; only at its end is care needed.
template <int vectors, bool overlaid>
void cell_run_row(Pixel* to, int width, const CellRun& run, RunPlace start, int row_offset) {
    const int cell_width = run.cell_width;
    const int stored = vectors != 0 ? vectors * lanes : ceil_div(cell_width, lanes) * lanes;
    const Pixel* const* ground = run.ground;
    const Pixel* const* overlay = run.overlay;
    const auto texels = [=](std::ptrdiff_t cell, int at) {
        const Pixels under = load(ground[cell] + at);
        if constexpr (overlaid) return opaque_or(load(overlay[cell] + at), under);
        return under;
    };
    Pixel* const end = to + width;
    const auto draw_part = [&](std::ptrdiff_t cell, int skip, int count) {
        const auto room = static_cast<int>(end - to);
        int x = 0;
        for (; x < count && x + lanes <= room; x += lanes)
            store(to + x, texels(cell, row_offset + skip + x));
        if (x < count) store_first(to + x, texels(cell, row_offset + skip + x), count - x);
        to += count;
    };

    std::ptrdiff_t cell = start.cell;
    if (start.column != 0)
        draw_part(cell++, start.column, std::min(cell_width - start.column, width));
    for (; end - to >= stored; to += cell_width, ++cell) {
        // Loading all before storing any lets the compiler keep the cell's pointers.
        if constexpr (vectors != 0) {
            Pixels held[vectors];
#pragma GCC unroll 8
            for (int i = 0; i < vectors; ++i) held[i] = texels(cell, row_offset + i * lanes);
#pragma GCC unroll 8
            for (int i = 0; i < vectors; ++i) store(to + i * lanes, held[i]);
        } else {
            for (int x = 0; x < stored; x += lanes) store(to + x, texels(cell, row_offset + x));
        }
    }
    while (to < end) draw_part(cell++, 0, std::min(cell_width, static_cast<int>(end - to)));
}

inline RunPlace place_in_run(const CellRun& run, int x) {
    return {x / run.cell_width, x % run.cell_width};
}

/// Picks the loop that is unrolled for the cells' width, up to 32 pixels.
template <bool overlaid, int vectors = 32 / lanes>
void cell_run_rows(ImageView target, const CellRun run) {
    if constexpr (vectors != 0) {
        if (ceil_div(run.cell_width, lanes) != vectors) {
            return cell_run_rows<overlaid, vectors - 1>(target, run);
        }
#if RASTILE_UNPACKS
        if (draw_packed_run<vectors>(target, run)) return;
#endif
    }
    RunPlace start = place_in_run(run, run.start.x);
    for (int y = 0; y < target.size.height; ++y) {
        if (run.shifts != nullptr) start = place_in_run(run, run.start.x - run.shifts[y]);
        cell_run_row<vectors, overlaid>(target.row(y), target.size.width, run, start,
                                        (run.start.y + y) * run.cell_width);
    }
}

[[gnu::flatten]] inline void cells(ImageView target, const CellRun& run) {
    if (run.overlay != nullptr) {
        cell_run_rows<true>(target, run);
    } else {
        cell_run_rows<false>(target, run);
    }
}

}  // namespace
}  // namespace rastile::kernels
