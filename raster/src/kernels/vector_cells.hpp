#pragma once
#include <array>

#include "kernels/levels.hpp"
#include "kernels/vector_math.hpp"
#include "kernels/vector_packed.hpp"
#include "kernels/vector_packed_lines.hpp"

namespace rastile::kernels {
namespace {

struct RunPosition {
    int cell;
    int column;
};

/// The pictures of a run's cells, looked up once for all their rows.
struct RunPictures {
    std::array<const Pixel*, CellRun::most_cells> ground;
    std::array<const Pixel*, CellRun::most_cells> overlay;
};

/// Draws one row of pixels across a run of cells. Each cell is written as whole vectors, `vectors`
/// of them if that is not 0. What spills past a cell is overwritten by the next one, so the row is
/// exact; only at its end is care needed.
template <int vectors, bool overlaid>
void cell_run_row(Pixel* to, int width, const RunPictures& run, int cell_width, RunPosition start,
                  int row_offset) {
    const int stored = vectors != 0 ? vectors * lanes : ceil_div(cell_width, lanes) * lanes;
    const Pixel* const* ground = run.ground.data();
    const Pixel* const* overlay = run.overlay.data();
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

inline RunPosition position_in_run(const CellRun& run, int x) {
    return {x / run.cell_width, x % run.cell_width};
}

/// Draws from the unpacked pictures, row after row, which is the order that memory likes best.
template <int vectors, bool overlaid>
void cell_run_rows(ImageView target, const CellRun run) {
    const auto [leftmost, rightmost] = shift_range(run.shifts, target.bounds());
    const int end = ceil_div(run.start.x - leftmost + target.size.width, run.cell_width);
    RunPictures pictures;
    for (int cell = (run.start.x - rightmost) / run.cell_width; cell < end; ++cell) {
        pictures.ground[cell] = run.ground.pictures[run.ground.keys[cell]];
        if constexpr (overlaid)
            pictures.overlay[cell] = run.overlay.pictures[run.overlay.keys[cell]];
    }
    RunPosition start = position_in_run(run, run.start.x);
    for (int y = 0; y < target.size.height; ++y) {
        if (run.shifts != nullptr) start = position_in_run(run, run.start.x - run.shifts[y]);
        cell_run_row<vectors, overlaid>(target.row(y), target.size.width, pictures, run.cell_width,
                                        start, (run.start.y + y) * run.cell_width);
    }
}

/// Draws the target's columns from `left` up to `right`.
template <int vectors>
[[gnu::flatten, gnu::noinline]] void draw_columns(ImageView target, CellRun run, int left,
                                                  int right) {
    if (left >= right) return;
    run.start.x += left;
    const ImageView part{target.pixels + left, {right - left, target.size.height}, target.stride};
    if (run.overlay.keys != nullptr) {
        cell_run_rows<vectors, true>(part, run);
    } else {
        cell_run_rows<vectors, false>(part, run);
    }
}

inline bool is_packed(const CellRun& run) {
    return run.ground.packed != nullptr &&
           (run.overlay.keys == nullptr || run.overlay.packed != nullptr);
}

#ifdef RASTILE_UNPACKS_CELLS
/// The cells that some row's shift pushes over an edge are drawn row by row.
template <int vectors>
void unpack_sheared_run(ImageView target, const CellRun& run) {
    const auto [leftmost, rightmost] = shift_range(run.shifts, target.bounds());
    const int width = target.size.width;
    const int first = ceil_div(run.start.x - leftmost, run.cell_width);
    const int end = floor_div(run.start.x - rightmost + width, run.cell_width);
    if (first >= end) return draw_columns<vectors>(target, run, 0, width);
    draw_columns<vectors>(target, run, 0, first * run.cell_width - run.start.x + rightmost);
    unpack_whole_cells<vectors>(target, run, first, end);
    draw_columns<vectors>(target, run, end * run.cell_width - run.start.x + leftmost, width);
}
#endif

/// Picks the loops that are unrolled for the cells' width, up to 32 pixels.
template <int vectors = 32 / lanes>
void draw_cell_run(ImageView target, const CellRun& run) {
    if constexpr (vectors != 0) {
        if (ceil_div(run.cell_width, lanes) != vectors)
            return draw_cell_run<vectors - 1>(target, run);
#ifdef RASTILE_UNPACKS_CELLS
        if (is_packed(run) && target.size.width >= 2 * lanes) {
            return run.shifts != nullptr ? unpack_sheared_run<vectors>(target, run)
                                         : unpack_run<vectors>(target, run);
        }
#endif
    }
    draw_columns<vectors>(target, run, 0, target.size.width);
}

[[gnu::flatten]] inline void cells(ImageView target, const CellRun& run) {
#ifdef RASTILE_UNPACKS_LINES
    if (is_packed(run)) {
        // AVX2 takes over where a cache line could hold three cells, or rows differ in alignment.
        const bool by_lines =
            run.cell_width >= lanes && run.shifts == nullptr && target.stride % lanes == 0;
        return by_lines ? unpack_lines(target, run) : avx2.cells(target, run);
    }
#endif
    draw_cell_run(target, CellRun{run});
}

}  // namespace
}  // namespace rastile::kernels
