#pragma once
#include <cstdint>

#include "kernels/vector_math.hpp"

// Unpacks a run of cells with vectors that are a cache line wide, each stored to one line. Such a
// vector lies across two cells, and has room for the colours of both.

#ifdef RASTILE_UNPACKS_LINES

namespace rastile::kernels {
namespace {

/// Where a vector lies in a run: from `column` of `cell` on, and perhaps into `last_cell`.
struct LinePosition {
    int cell;
    int column;
    int last_cell;
};

/// Up to 8 rows of one layer under a vector.
class PackedLine {
public:
    PackedLine(const RunLayer& layer, LinePosition place, int cell_width)
        : left_(layer.packed_picture(place.cell)),
          right_(layer.packed_picture(place.last_cell)),
          column_(place.column),
          right_columns_(lane_numbers() - Ints(cell_width - place.column)),
          colors_(load_halves(left_, right_)) {}

    void read(std::ptrdiff_t word) {
        const Pixels second_colors(0x11111111U * packed_colors);
        const Pixels right = lookup(load(right_ + word), as<Pixels>(right_columns_));
        indices_ = as<Pixels>(if_negative(right_columns_, as<Ints>(load(left_ + word + column_)),
                                          as<Ints>(right | second_colors)));
    }
    [[nodiscard]] Pixels pixels() const { return lookup(colors_, indices_); }
    void skip(int rows) { indices_ = indices_ >> (4 * rows); }

private:
    const std::uint32_t* left_;
    const std::uint32_t* right_;
    int column_;
    Ints right_columns_;  ///< Negative in the lanes of the left cell.
    Pixels colors_;
    Pixels indices_ = Pixels(0);
};

/// Draws a column of the target, at most a vector wide, from top to bottom.
template <bool overlaid>
void unpack_line_rows(ImageView column, const CellRun& run, LinePosition place) {
    PackedLine ground(run.ground, place, run.cell_width);
    PackedLine overlay(overlaid ? run.overlay : run.ground, place, run.cell_width);
    Pixel* to = column.pixels;
    const auto draw_row = [&] {
        store_first(to, overlaid ? opaque_or(overlay.pixels(), ground.pixels()) : ground.pixels(),
                    column.size.width);
        ground.skip(1);
        overlay.skip(1);
        to += column.stride;
    };
    std::ptrdiff_t word = packed_colors + run.start.y / rows_per_word * run.cell_width;
    int skipped = run.start.y % rows_per_word;
    for (int rest = column.size.height; rest > 0; word += run.cell_width, skipped = 0) {
        ground.read(word);
        overlay.read(word);
        const int rows = std::min(rows_per_word - skipped, rest);
        rest -= rows;
        if (rows == rows_per_word) {
#pragma GCC unroll 8
            for (int row = 0; row < rows_per_word; ++row) draw_row();
        } else {
            ground.skip(skipped);
            overlay.skip(skipped);
            for (int row = 0; row < rows; ++row) draw_row();
        }
    }
}

/// For an unsheared run whose cells are at least a vector wide.
[[gnu::flatten, gnu::noinline]] inline void unpack_lines(ImageView target, const CellRun run) {
    LinePosition place{run.start.x / run.cell_width, run.start.x % run.cell_width, 0};
    const auto address = reinterpret_cast<std::uintptr_t>(target.pixels);
    int width = lanes - static_cast<int>(address / sizeof(Pixel) % lanes);
    for (int x = 0; x < target.size.width; x += width, width = lanes) {
        width = std::min(width, target.size.width - x);
        place.last_cell = place.cell + (place.column + width > run.cell_width ? 1 : 0);
        const ImageView column{target.pixels + x, {width, target.size.height}, target.stride};
        const std::uint32_t* const above = run.overlay.keys;
        if (above != nullptr && (above[place.cell] | above[place.last_cell]) != 0) {
            unpack_line_rows<true>(column, run, place);
        } else {
            unpack_line_rows<false>(column, run, place);
        }
        place.column += width;
        if (place.column >= run.cell_width) {
            place.column -= run.cell_width;
            ++place.cell;
        }
    }
}

}  // namespace
}  // namespace rastile::kernels

#endif
