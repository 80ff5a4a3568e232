#pragma once
#include <array>
#include <bit>

#include "kernels/clipping.hpp"

// Draws blits that overlap many times over, and leaves out what later ones hide. Source-over of an
// opaque pixel gives that pixel, so whatever was drawn there before, or was not, makes no
// difference.

namespace rastile::kernels {
namespace {

/// Where a block's ink is in 32 columns of the target. A column's word is
/// `upper >> shift | lower << (32 - shift) % 32`, with a bit for each row.
struct InkColumns {
    const std::uint32_t* upper;
    const std::uint32_t* lower;
    int shift;
    std::uint32_t hides;  ///< All ones if the ink is opaque, or else 0.
};

/// A bit for each row, and each of 32 columns, that has ink which nothing hides.
struct Showing {
    std::uint32_t rows = 0;
    std::uint32_t columns = 0;
};

/// The part of a blit that has to be drawn.
struct ShownPart {
    Pixel* target;
    const Block* block;
    const Pixel* source;
    std::uint16_t width;
    std::uint16_t height;
};

/// Lists the box around what shows of a block's 32 columns from `first_column` on. `x` is where
/// those begin in the target, and `first_row` is the block's row at the top of the target.
template <class Reveal>
void list_strip(ImageView target, const Block& block, int first_column, int x, int first_row,
                std::uint32_t* hidden, ShownPart*& next, const Reveal& reveal) {
    if (x >= target.size.width || x <= -32) return;
    const int shift = first_row & 31;
    const std::uint32_t* const clear = block.ink_mask;
    const std::uint32_t* const upper =
        clear + InkMask::word_at(block.height, first_column, first_row);
    const Showing showing = reveal(hidden + x, {upper, shift != 0 ? upper + 32 : clear, shift,
                                                block.coverage == Coverage::translucent ? 0 : ~0U});
    if (showing.rows == 0) return;
    const int top = std::countr_zero(showing.rows);
    const int left = std::countr_zero(showing.columns);
    // Whole vectors are the cheapest to draw, and a hidden pixel may be drawn, if only once.
    const int wanted = (32 - std::countl_zero(showing.columns) - left + 7) & ~7;
    const int end =
        std::min({left + wanted, 32, block.width - first_column, target.size.width - x});
    const int begin = std::max({end - wanted, 0, -x});
    *next++ = {target.row(top) + (x + begin), &block,
               block.pixels + ((first_row + top) * block.stride + first_column + begin),
               static_cast<std::uint16_t>(end - begin),
               static_cast<std::uint16_t>(32 - std::countl_zero(showing.rows) - top)};
}

/// Fetches a few cache lines, and gives what is left.
[[gnu::always_inline]] inline std::span<const Pixel> fetch_some(std::span<const Pixel> pixels) {
    constexpr std::size_t line = 64 / sizeof(Pixel);
    constexpr std::size_t lines = 4;
    if (pixels.size() < lines * line) return pixels;
#pragma GCC unroll 4
    for (std::size_t index = 0; index < lines; ++index) prefetch_for_later(&pixels[index * line]);
    return pixels.subspan(lines * line);
}

/// See `Kernels::crowd`. `reveal(hidden, ink)` says what shows of 32 columns and then hides them,
/// and `draw(block, patch)` draws.
template <class Reveal, class Draw>
void draw_crowd(ImageView target, Point origin, std::span<const Blit> blits,
                std::span<const Pixel> upcoming, DrawCounts& counts, const Reveal& reveal,
                const Draw& draw) {
    // A word for each column and a bit for each row. All that is outside the target is hidden.
    std::array<std::uint32_t, 32 + CrowdLimits::width + 32> margined;
    std::uint32_t* const hidden = margined.data() + 32;
    std::fill_n(margined.data(), 32, ~0U);
    std::fill_n(hidden, target.size.width, ~1U << (target.size.height - 1));
    std::fill_n(hidden + target.size.width, 32, ~0U);

    std::array<ShownPart, CrowdLimits::blits * InkMask::widest / 32> parts;
    ShownPart* next = parts.data();
    const auto list_whole = [&](const Block& block, const Patch& patch) {
        *next++ = {patch.target, &block, patch.source, static_cast<std::uint16_t>(patch.width),
                   static_cast<std::uint16_t>(patch.height)};
    };
    for (const Blit* blit = blits.data() + blits.size(); blit != blits.data();) {
        upcoming = fetch_some(upcoming);
        const Block& block = *(--blit)->block;
        if (block.ink_mask == nullptr) [[unlikely]] {
            DrawCounts uncounted;
            for_each_patch(target, origin, blit, 1, uncounted, list_whole);
            continue;
        }
        const int x = blit->x - origin.x;
        const int first_row = origin.y - blit->y;
        if (first_row <= -32 || first_row >= block.height) continue;
        list_strip(target, block, 0, x, first_row, hidden, next, reveal);
        if (block.width > 32)
            list_strip(target, block, 32, x + 32, first_row, hidden, next, reveal);
    }

    counts.ops += next - parts.data();
    std::int64_t pixels = 0;
    while (next != parts.data()) {
        const ShownPart& part = *--next;
        pixels += std::int64_t{part.width} * part.height;
        draw(*part.block, Patch{part.target, target.stride, part.source, part.block->stride,
                                part.width, part.height});
    }
    counts.pixels += pixels;
}

}  // namespace
}  // namespace rastile::kernels
