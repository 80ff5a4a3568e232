#pragma once
#include "kernels/clipping.hpp"
#include "kernels/vector_math.hpp"

namespace rastile::kernels {
namespace {

/// Calls `step(to, from)` in each row of the patch, `x` pixels in.
template <class AnyPatch, class Step>
void for_each_row(const AnyPatch& patch, int x, const Step& step) {
    const Pixel* from = patch.source + x;
    for (std::ptrdiff_t y = 0; y < patch.height; ++y, from += patch.source_stride)
        step(patch.target_row(y) + x, from);
}

/// Draws the last `count` columns, which are fewer than a vector.
template <Coverage coverage, class AnyPatch>
void blit_remainder(const AnyPatch& patch, int count) {
    if (!has_cheap_masks && patch.width >= lanes) {
        // Step back to a whole vector. Drawing an opaque pixel twice changes nothing, and the
        // translucent ones that were drawn already are cleared.
        const auto undrawn = as<Pixels>((Ints(lanes - count - 1) - lane_numbers()) >> 31);
        for_each_row(patch, patch.width - lanes, [&](Pixel* to, const Pixel* from) {
            composite<coverage>(
                to, coverage == Coverage::translucent ? load(from) & undrawn : load(from));
        });
        return;
    }
    for_each_row(patch, patch.width - count, [&](Pixel* to, const Pixel* from) {
        composite_first<coverage>(to, load_first(from, count), count);
    });
}

template <Coverage coverage, class AnyPatch>
void blit_patch(const AnyPatch& patch) {
    const int whole = patch.width & -lanes;
    with_constant_width(whole, [&](int width) {
        for_each_row(patch, 0, [width](Pixel* to, const Pixel* from) {
#pragma GCC unroll 8
            for (int i = 0; i < width; i += lanes) composite<coverage>(to + i, load(from + i));
        });
    });
    if (whole < patch.width) blit_remainder<coverage>(patch, patch.width - whole);
}

/// The columns that are drawn together: a whole number of vectors, and of `InkStrip`s.
constexpr int strip_width = std::max(lanes, InkStrip::width);

/// Draws the top rows of a patch that is `strip_width` wide, and drops them from it.
template <Coverage coverage>
void blit_strip_rows(Patch& patch, int count) {
    for (; count > 0; --count) {
#pragma GCC unroll 2
        for (int x = 0; x < strip_width; x += lanes)
            composite<coverage>(patch.target + x, load(patch.source + x));
        patch.source += patch.source_stride;
        patch.drop_top_row();
    }
}

/// Draws a translucent patch in upright strips, and blends only the rows of each that need it.
[[gnu::noinline, gnu::flatten]] inline void blit_strips(const Block& block, const Patch whole) {
    const auto offset = static_cast<unsigned>(whole.source - block.pixels);
    const auto top = static_cast<int>(offset / block.stride);
    const auto left = static_cast<int>(offset % block.stride);
    const int right = left + whole.width;
    for (int x = left, end = x & -strip_width; x < right; x = end) {
        end = std::min(end + strip_width, right);
        // A wide vector spans two strips.
        const InkStrip a = block.strips[x / InkStrip::width];
        const InkStrip b = lanes > InkStrip::width ? block.strips[(end - 1) / InkStrip::width] : a;
        const int first = std::max<int>(std::min(a.top, b.top), top);
        const int last = std::min<int>(std::max(a.bottom, b.bottom), top + whole.height);
        if (first >= last) continue;
        Patch patch{whole.target_row(first - top) + (x - left),
                    whole.target_stride,
                    whole.source + (first - top) * whole.source_stride + (x - left),
                    whole.source_stride,
                    end - x,
                    last - first};
        if (patch.width < strip_width) [[unlikely]] {
            blit_patch<Coverage::translucent>(patch);
            continue;
        }
        const auto rows_before = [&](int row) { return patch.height - std::max(last - row, 0); };
        blit_strip_rows<Coverage::translucent>(patch,
                                               rows_before(std::max(a.opaque_top, b.opaque_top)));
        blit_strip_rows<Coverage::opaque>(patch,
                                          rows_before(std::min(a.opaque_bottom, b.opaque_bottom)));
        blit_strip_rows<Coverage::translucent>(patch, patch.height);
    }
}

constexpr auto draw_patch = [](const Block& block, auto patch) {
    if (block.coverage == Coverage::opaque) {
        blit_patch<Coverage::opaque>(patch);
    } else if (block.coverage == Coverage::cutout) {
        blit_patch<Coverage::cutout>(patch);
    } else if (block.strips != nullptr && std::is_same_v<decltype(patch), Patch>) {
        blit_strips(block, patch);
    } else {
        blit_patch<Coverage::translucent>(patch);
    }
};

[[gnu::flatten]] inline std::size_t blit(ImageView target, Point origin, const Blit* blits,
                                         std::size_t count, DrawCounts& counts) {
    return for_each_patch(target, origin, blits, count, counts, draw_patch);
}

[[gnu::flatten]] inline std::size_t blit_sheared(ImageView target, Point origin, const Blit* blits,
                                                 std::size_t count, const int* shifts,
                                                 DrawCounts& counts) {
    return for_each_sheared_patch(target, origin, blits, count, shifts, counts, draw_patch);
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
