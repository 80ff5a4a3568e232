#pragma once
#include <algorithm>

#include "kernels/vectors.hpp"
#include "raster/kernels.hpp"

// A processor's own gather loads each lane separately. Scaling reads pixels that lie side by side,
// so where a level can permute lanes, a few whole loads do instead.

namespace rastile::kernels {
namespace {

#ifdef RASTILE_PERMUTES_LANES

/// The pixels from `start` on, in the order of the low bits of `offsets`.
inline Ints permuted(const Pixel* row, std::ptrdiff_t start, Ints offsets) {
    return as<Ints>(lookup(load(row + start), as<Pixels>(offsets)));
}

// These two gather whole vectors for as long as they can, and return how many pixels that is.

/// With one load each, which ends at the vector's last column unless it would then begin before
/// `lowest`. That must be a column, and another must be at least `lanes` - 1 after it.
inline int gather_enlarged(Pixel* out, int count, const Pixel* row, const int* columns,
                           std::ptrdiff_t shift, int lowest) {
    std::ptrdiff_t done = 0;
    for (; done + lanes <= count; done += lanes) {
        const int start = std::max(columns[done + lanes - 1] - (lanes - 1), lowest);
        const Ints offsets = Ints::load_unaligned(columns + done) - Ints(start);
        if (any_set(as<Pixels>(offsets & Ints(-lanes)))) break;
        store(out + done, as<Pixels>(permuted(row, start + shift, offsets)));
    }
    return static_cast<int>(done);
}

/// With one load from each vector's first column on, and one that ends at its last.
inline int gather_shrunk(Pixel* out, int count, const Pixel* row, const int* columns,
                         std::ptrdiff_t shift) {
    std::ptrdiff_t done = 0;
    for (; done + lanes <= count; done += lanes) {
        const int first = columns[done];
        const int second = columns[done + lanes - 1] - (lanes - 1);
        if (static_cast<unsigned>(second - first) > lanes) break;
        const Ints wanted = Ints::load_unaligned(columns + done);
        const Ints in_first = wanted - Ints(first);
        const Ints in_second = wanted - Ints(second);
        if (any_set(as<Pixels>(in_first | (Ints(lanes - 1) - in_second)) >> 31)) break;
        store(out + done, as<Pixels>(if_negative(in_second, permuted(row, first + shift, in_first),
                                                 permuted(row, second + shift, in_second))));
    }
    return static_cast<int>(done);
}

[[gnu::flatten]] inline void gather(Pixel* out, int count, const Pixel* row, const int* columns,
                                    int shift) {
    if (count <= 0) return;
    // Two of the columns, between which every pixel may be read.
    int lowest = std::min(columns[0], columns[count - 1]);
    int highest = std::max(columns[0], columns[count - 1]);
    int done = 0;
    while (done + lanes <= count) {
        const int first = columns[done];
        const int last = columns[done + lanes - 1];
        int passed = 0;
        if (last - first < lanes) {
            lowest = std::min(lowest, first);
            highest = std::max(highest, first);
            if (highest - lowest >= lanes - 1)
                passed =
                    gather_enlarged(out + done, count - done, row, columns + done, shift, lowest);
        } else if (last - first < 2 * lanes) {
            passed = gather_shrunk(out + done, count - done, row, columns + done, shift);
        }
        if (passed == 0) {
            store(out + done,
                  gather_lanes(row, Ints::load_unaligned(columns + done) + Ints(shift)));
            passed = lanes;
        }
        done += passed;
    }
    for (; done < count; ++done) out[done] = row[columns[done] + shift];
}

#else

inline void gather(Pixel* out, int count, const Pixel* row, const int* columns, int shift) {
    const auto at = [=](int index) { return row[std::ptrdiff_t{columns[index]} + shift]; };
    int done = 0;
    for (; done + lanes <= count; done += lanes)
        store(out + done, Pixels{at(done), at(done + 1), at(done + 2), at(done + 3)});
    for (; done < count; ++done) out[done] = at(done);
}

#endif

/// Calls `gather_row(out, row)` for each row of the target that is not a copy of the one above.
template <class GatherRow>
void scale_rows(ImageView target, ConstImageView source, const int* rows, int shift,
                const GatherRow& gather_row) {
    for (int y = 0; y < target.size.height; ++y) {
        if (y > 0 && rows[y] == rows[y - 1]) {
            std::memcpy(target.row(y), target.row(y - 1), target.size.width * sizeof(Pixel));
        } else {
            gather_row(target.row(y), source.row(rows[y] + shift));
        }
    }
}

#ifdef RASTILE_PERMUTES_LANES

/// Every row has the same columns, so where each vector loads from is worked out once. Returns
/// false, having drawn nothing, if some vector needs more than `loads` neighbouring loads.
template <int loads>
bool scale_by_permuting(ImageView target, ConstImageView source, const int* columns,
                        const int* rows, Point shift) {
    constexpr int most_vectors = 2048 / lanes;
    const int width = target.size.width;
    const int vectors = (width + lanes - 1) / lanes;
    if (width < lanes || vectors > most_vectors || source.size.width < loads * lanes) return false;
    int starts[most_vectors];
    Ints offsets[most_vectors];  // From the last load, so negative for the one before it.
    for (int i = 0; i < vectors; ++i) {
        // The last vector steps back to be whole.
        const int* const wanted = columns + std::min(i * lanes, width - lanes);
        const int start = std::min(wanted[0] + shift.x, source.size.width - loads * lanes);
        if (wanted[lanes - 1] + shift.x - start >= loads * lanes) return false;
        starts[i] = start + (loads - 1) * lanes;
        offsets[i] = Ints::load_unaligned(wanted) + Ints(shift.x - starts[i]);
    }
    scale_rows(target, source, rows, shift.y, [&](Pixel* out, const Pixel* row) {
        const auto vector = [&](std::ptrdiff_t i) {
            const Ints last = permuted(row, starts[i], offsets[i]);
            if constexpr (loads == 1) return as<Pixels>(last);
            return as<Pixels>(if_negative(
                offsets[i], permuted(row, std::ptrdiff_t{starts[i]} - lanes, offsets[i]), last));
        };
#pragma GCC unroll 2
        for (std::ptrdiff_t i = 0; i < vectors - 1; ++i) store(out + i * lanes, vector(i));
        store(out + width - lanes, vector(vectors - 1));
    });
    return true;
}

#endif

[[gnu::flatten]] inline void scale(ImageView target, ConstImageView source, const int* columns,
                                   const int* rows, Point shift) {
#ifdef RASTILE_PERMUTES_LANES
    if (scale_by_permuting<1>(target, source, columns, rows, shift) ||
        scale_by_permuting<2>(target, source, columns, rows, shift)) {
        return;
    }
#endif
    scale_rows(target, source, rows, shift.y, [&](Pixel* out, const Pixel* row) {
        gather(out, target.size.width, row, columns, shift.x);
    });
}

}  // namespace
}  // namespace rastile::kernels
