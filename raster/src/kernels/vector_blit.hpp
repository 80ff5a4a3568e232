#pragma once
#include "kernels/clipping.hpp"
#include "kernels/vector_math.hpp"

namespace rastile::kernels {
namespace {

/// Lays a vector over the target, by the cheapest way that is exact for its coverage.
template <Coverage coverage>
void lay(Pixel* to, Pixels pixels) {
    if constexpr (coverage == Coverage::opaque) {
        store(to, pixels);
    } else if constexpr (coverage == Coverage::cutout) {
        store_opaque(to, pixels);
    } else {
        store(to, over(pixels, load(to)));
    }
}

/// Calls `step(to, from)` in each row of the patch, `x` pixels in.
template <class AnyPatch, class Step>
void down_column(const AnyPatch& patch, int x, const Step& step) {
    const Pixel* from = patch.source + x;
    for (int y = 0; y < patch.height; ++y) {
        step(patch.target_row(y) + x, from + y * patch.source_stride);
    }
}

/// Draws the last `count` columns, which are fewer than a vector.
template <Coverage coverage, class AnyPatch>
void blit_remainder(const AnyPatch& patch, int count) {
    if (!has_cheap_masks && patch.width >= lanes) {
        // Step back to a whole vector. Drawing an opaque pixel twice changes nothing, and the
        // translucent ones that were drawn already are cleared.
        const auto fresh = as<Pixels>((Ints(lanes - count - 1) - lane_numbers()) >> 31);
        down_column(patch, patch.width - lanes, [&](Pixel* to, const Pixel* from) {
            lay<coverage>(to, coverage == Coverage::translucent ? load(from) & fresh : load(from));
        });
        return;
    }
    down_column(patch, patch.width - count, [&](Pixel* to, const Pixel* from) {
        const Pixels pixels = load_first(from, count);
        if constexpr (coverage == Coverage::opaque) {
            store_first(to, pixels, count);
        } else if constexpr (coverage == Coverage::cutout && has_cheap_masks) {
            store_opaque(to, pixels);
        } else {
            store_first(to, over(pixels, load_first(to, count)), count);
        }
    });
}

template <Coverage coverage, class AnyPatch>
void blit_patch(const AnyPatch& patch) {
    constexpr int line = 16;  // Pixels in a cache line.
    const int whole = patch.width / lanes * lanes;
    const auto across = [&](int width) {
        down_column(patch, 0, [width](Pixel* to, const Pixel* from) {
#pragma GCC unroll 8
            for (int i = 0; i < width; i += lanes) lay<coverage>(to + i, load(from + i));
        });
    };
    // The usual widths get loops of their own, which the compiler unrolls.
    if (whole == line) {
        across(line);
    } else if (whole == 2 * line) {
        across(2 * line);
    } else if (whole == line + lanes) {
        across(line + lanes);
    } else if (whole == lanes) {
        across(lanes);
    } else if (whole > 0) {
        across(whole);
    }
    if (whole < patch.width) blit_remainder<coverage>(patch, patch.width - whole);
}

constexpr auto lay_patch = [](Coverage coverage, auto patch) {
    if (coverage == Coverage::opaque) {
        blit_patch<Coverage::opaque>(patch);
    } else if (coverage == Coverage::cutout) {
        blit_patch<Coverage::cutout>(patch);
    } else {
        blit_patch<Coverage::translucent>(patch);
    }
};

[[gnu::flatten]] inline std::size_t blit(ImageView target, Point origin, const Blit* blits,
                                         std::size_t count, DrawCounts& counts) {
    return for_each_patch(target, origin, blits, count, counts, lay_patch);
}

[[gnu::flatten]] inline std::size_t blit_sheared(ImageView target, Point origin, const Blit* blits,
                                                 std::size_t count, const int* shifts,
                                                 DrawCounts& counts) {
    return for_each_sheared_patch(target, origin, blits, count, shifts, counts, lay_patch);
}

[[gnu::flatten]] inline void fill(ImageView target, Pixel pixel) {
    const Pixels pixels(pixel);
    const int width = target.size.width;
    for (int y = 0; y < target.size.height; ++y) {
        Pixel* row = target.row(y);
        if (width < lanes) {
            store_first(row, pixels, width);
            continue;
        }
        for (int x = 0; x < width - lanes; x += lanes) store(row + x, pixels);
        store(row + width - lanes, pixels);
    }
}

}  // namespace
}  // namespace rastile::kernels
