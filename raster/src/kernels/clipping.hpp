#pragma once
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
};

/// Calls `draw(coverage, patch)` for the part of each blit that is within the target and has ink.
/// See `Kernels::blit`.
template <class Draw>
std::size_t for_each_patch(ImageView target, Point origin, const Blit* blits, std::size_t count,
                           DrawCounts& counts, const Draw& draw) {
    DrawCounts drawn = counts;
    std::size_t index = 0;
    for (; index < count && blits[index].block != nullptr; ++index) {
        const Block* block = blits[index].block;
        const int x = blits[index].x - origin.x;
        const int y = blits[index].y - origin.y;
        const int left = std::max(x, 0);
        const int top = std::max(y + block->ink_top, 0);
        const int width = std::min(x + block->width, target.size.width) - left;
        const int height = std::min(y + block->ink_bottom, target.size.height) - top;
        if (width <= 0 || height <= 0) continue;
        const Pixel* source = block->pixels + std::ptrdiff_t{top - y} * block->stride + (left - x);
        draw(block->coverage,
             Patch{target.row(top) + left, target.stride, source, block->stride, width, height});
        drawn.pixels += std::int64_t{width} * height;
        ++drawn.ops;
    }
    counts = drawn;
    return index;
}

}  // namespace
}  // namespace rastile::kernels
