#pragma once
#include "kernels/clipping.hpp"
#include "kernels/vector_math.hpp"

#ifdef RASTILE_UNPACKS_CELLS

namespace rastile::kernels {
namespace {

/// Up to 8 rows of one layer of a cell, with its colours. The last vector begins at column `last`.
template <int vectors>
class PackedRows {
public:
    PackedRows(const std::uint32_t* picture, std::ptrdiff_t word, std::ptrdiff_t last)
        : colors_(load(picture)) {
#pragma GCC unroll 4
        for (int i = 0; i < vectors; ++i)
            indices_[i] = load(picture + word + (i + 1 < vectors ? i * lanes : last));
    }

    [[nodiscard]] Pixels pixels(int vector) const {
        return lookup(colors_, indices_[vector]);
    }
    void skip(int rows) {
#pragma GCC unroll 4
        for (Pixels& indices : indices_) indices = indices >> (4 * rows);
    }

private:
    Pixels colors_;
    Pixels indices_[vectors];
};

/// Draws `patch.width` columns of a cell, from `column` on and from top to bottom. The last vector
/// steps back so that it ends with the patch. If `whole_words`, the rows begin and end with a word.
template <int vectors, bool whole_words, bool overlaid, class AnyPatch>
void unpack_rows(AnyPatch patch, const CellRun& run, int cell, int column) {
    const std::uint32_t* const ground_picture = run.ground.packed_picture(cell);
    const std::uint32_t* const overlay_picture =
        overlaid ? run.overlay.packed_picture(cell) : ground_picture;
    const std::ptrdiff_t last = vectors > 1 ? patch.width - lanes : 0;
    std::ptrdiff_t word = packed_colors + run.start.y / rows_per_word * run.cell_width + column;
    int skipped = whole_words ? 0 : run.start.y % rows_per_word;
    do {
        PackedRows<vectors> ground(ground_picture, word, last);
        PackedRows<vectors> overlay(overlay_picture, word, last);
        ground.skip(skipped);
        overlay.skip(skipped);
        const auto draw_row = [&] {
            Pixel* const to = patch.target_row(0);
#pragma GCC unroll 4
            for (int i = 0; i < vectors; ++i) {
                store(to + (i + 1 < vectors ? i * lanes : last),
                      overlaid ? opaque_or(overlay.pixels(i), ground.pixels(i)) : ground.pixels(i));
            }
            ground.skip(1);
            overlay.skip(1);
            patch.drop_top_row();
        };
        if constexpr (whole_words) {
#pragma GCC unroll 8
            for (int row = 0; row < rows_per_word; ++row) draw_row();
        } else {
            for (int rows = std::min(rows_per_word - skipped, patch.height); rows > 0; --rows)
                draw_row();
        }
        word += run.cell_width;
        skipped = 0;
    } while (patch.height > 0);
}

template <int vectors, bool whole_words, class AnyPatch>
void unpack_cell(const AnyPatch& patch, const CellRun& run, int cell, int column) {
    if (run.overlay.keys != nullptr && run.overlay.keys[cell] != 0) {
        unpack_rows<vectors, whole_words, true>(patch, run, cell, column);
    } else {
        unpack_rows<vectors, whole_words, false>(patch, run, cell, column);
    }
}

/// `patch` is the first cell's. It is not inlined, so that its loops have all the registers.
template <int vectors, bool whole_words, class AnyPatch>
[[gnu::flatten, gnu::noinline]] void unpack_cells(AnyPatch patch, const CellRun run, int first,
                                                  int end) {
    for (int cell = first; cell < end; ++cell, patch.target += run.cell_width)
        unpack_cell<vectors, whole_words>(patch, run, cell, 0);
}

/// Draws the cells from `first` up to `end`, which no edge of the target cuts.
template <int vectors>
void unpack_whole_cells(ImageView target, const CellRun& run, int first, int end) {
    const Patch patch{.target = target.pixels + (first * run.cell_width - run.start.x),
                      .target_stride = target.stride,
                      .width = run.cell_width,
                      .height = target.size.height};
    const auto unpack = [&](const auto& any_patch) {
        if ((run.start.y | patch.height) % rows_per_word == 0) {
            unpack_cells<vectors, true>(any_patch, run, first, end);
        } else {
            unpack_cells<vectors, false>(any_patch, run, first, end);
        }
    };
    if (run.shifts != nullptr) return unpack(ShearedPatch{patch, run.shifts});
    unpack(patch);
}

/// Draws the columns of the target from `left` up to `right`, which are part of one cell. If they
/// are fewer than a vector, it spills toward the middle of the target.
inline void unpack_partial_cell(ImageView target, const CellRun& run, int left, int right) {
    const int cell = (run.start.x + left) / run.cell_width;
    for (int next = left; next < right; next += lanes) {
        const int x = std::max(0, std::min(next, right - lanes));
        unpack_cell<1, false>(Patch{.target = target.pixels + x,
                                    .target_stride = target.stride,
                                    .width = lanes,
                                    .height = target.size.height},
                              run, cell, run.start.x + x - cell * run.cell_width);
    }
}

/// For an unsheared target at least two vectors wide. A cut cell that spills is drawn before the
/// neighbour that covers its spill: the narrower of the two first, and the whole cells last.
template <int vectors>
void unpack_run(ImageView target, const CellRun& run) {
    const int width = target.size.width;
    const int first = ceil_div(run.start.x, run.cell_width);
    const int end = (run.start.x + width) / run.cell_width;
    const int left = std::min(first * run.cell_width - run.start.x, width);
    const int right = std::max(end * run.cell_width - run.start.x, left);
    const std::pair<int, int> cut[]{{0, left}, {right, width}};
    const int narrower = left < width - right ? 0 : 1;
    for (const int side : {narrower, 1 - narrower})
        unpack_partial_cell(target, run, cut[side].first, cut[side].second);
    if (first < end) unpack_whole_cells<vectors>(target, run, first, end);
}

}  // namespace
}  // namespace rastile::kernels

#endif
