#pragma once
#include "core/prefetch.hpp"
#include "raster/kernels.hpp"

namespace rastile::kernels {
namespace {

/// Pixels to read, and as many to write.
struct Patch {
    Pixel* target;
    std::ptrdiff_t target_stride;
    const Pixel* source;
    std::ptrdiff_t source_stride;
    int width;
    int height;

    [[nodiscard]] Pixel* target_row(std::ptrdiff_t y) const { return target + y * target_stride; }
    /// For a patch with no source.
    void drop_top_row() {
        target += target_stride;
        --height;
    }
};

/// A patch whose target rows are each moved to the right.
struct ShearedPatch : Patch {
    const int* shifts;

    [[nodiscard]] Pixel* target_row(std::ptrdiff_t y) const {
        return Patch::target_row(y) + shifts[y];
    }
    void drop_top_row() {
        Patch::drop_top_row();
        ++shifts;
    }
};

/// Calls `draw(block, x, top, source, height)` with the rows of each blit that are within the
/// target and have ink. `draw` returns the number of pixels that it drew. See `Kernels::blit`.
template <class Draw>
std::size_t for_each_blit(ImageView target, Point origin, const Blit* blits, std::size_t count,
                          DrawCounts& counts, const Draw& draw) {
    DrawCounts drawn = counts;
    std::size_t index = 0;
    for (; index < count && blits[index].block != nullptr; ++index) {
        const Block& block = *blits[index].block;
        if (index + 2 < count) prefetch(blits[index + 2].block);
        const int y = blits[index].y - origin.y;
        const int top = std::max(y + block.ink_top, 0);
        const int height = std::min(y + block.ink_bottom, target.size.height) - top;
        if (height <= 0) continue;
        const Pixel* source = block.pixels + std::ptrdiff_t{top - y} * block.stride;
        const std::int64_t pixels = draw(block, blits[index].x - origin.x, top, source, height);
        drawn.pixels += pixels;
        drawn.ops += pixels != 0 ? 1 : 0;
    }
    counts = drawn;
    return index;
}

/// Calls `draw(block, patch)` for those columns of some rows that are within the target.
template <class Draw>
std::int64_t draw_clipped(ImageView target, const Block& block, int x, int top, const Pixel* source,
                          int height, const Draw& draw) {
    const int left = std::max(x, 0);
    const int width = std::min(x + block.width, target.size.width) - left;
    if (width <= 0) return 0;
    draw(block, Patch{target.row(top) + left, target.stride, source + (left - x), block.stride,
                      width, height});
    return std::int64_t{width} * height;
}

template <class Draw>
std::size_t for_each_patch(ImageView target, Point origin, const Blit* blits, std::size_t count,
                           DrawCounts& counts, const Draw& draw) {
    return for_each_blit(target, origin, blits, count, counts,
                         [&](const Block& block, int x, int top, const Pixel* source, int height) {
                             return draw_clipped(target, block, x, top, source, height, draw);
                         });
}

/// A blit that no shift can push over an edge is one sheared patch; any other goes row by row.
template <class Draw>
std::size_t for_each_sheared_patch(ImageView target, Point origin, const Blit* blits,
                                   std::size_t count, const int* shifts, DrawCounts& counts,
                                   const Draw& draw) {
    const ShiftRange range = shift_range(shifts, {0, 0, 1, target.size.height});
    return for_each_blit(
        target, origin, blits, count, counts,
        [&](const Block& block, int x, int top, const Pixel* source, int height) {
            if (x + range.leftmost >= 0 && x + range.rightmost + block.width <= target.size.width) {
                draw(block, ShearedPatch{{target.row(top) + x, target.stride, source, block.stride,
                                          block.width, height},
                                         shifts + top});
                return std::int64_t{block.width} * height;
            }
            std::int64_t pixels = 0;
            for (int y = top; y < top + height; ++y, source += block.stride) {
                pixels += draw_clipped(target, block, x + shifts[y], y, source, 1, draw);
            }
            return pixels;
        });
}

}  // namespace
}  // namespace rastile::kernels
