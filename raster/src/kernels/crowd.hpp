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

/// A bit for each row, and each of 32 columns, that has ink which nothing hides. It has no
/// defaults, so that a list of them costs nothing to set up.
struct VisibleBits {
    std::uint32_t rows;
    std::uint32_t columns;
};

/// The visible part of 32 columns of a blit. A block with no ink mask is one strip, with no rows.
struct VisibleStrip {
    std::uint16_t blit;
    std::uint16_t first_column;
    VisibleBits visible;
};

/// Prefetches a few cache lines, and returns the rest.
#ifdef __GNUC__
[[gnu::always_inline]]
#endif
inline std::span<const Pixel>
prefetch_some(std::span<const Pixel> pixels) {
    constexpr std::size_t line = 64 / sizeof(Pixel);
    constexpr std::size_t lines = 4;
    if (pixels.size() < lines * line) return pixels;
#ifdef __GNUC__
#pragma GCC unroll 4
#endif
    for (std::size_t index = 0; index < lines; ++index) prefetch_for_later(&pixels[index * line]);
    return pixels.subspan(lines * line);
}

/// Lists the strips that are visible, from front to back, and returns the end of the list.
template <class TestAndHide>
VisibleStrip* list_visible(Size size, Point origin, std::span<const Blit> blits,
                           std::span<const Pixel> upcoming, VisibleStrip* next,
                           const TestAndHide& test_and_hide) {
    // A word for each column and a bit for each row. All that is outside the target is hidden.
    std::array<std::uint32_t, 32 + CrowdLimits::width + 32> padded;
    std::uint32_t* const hidden = padded.data() + 32;
    std::fill_n(padded.data(), 32, ~0U);
    for (int x = 0; x < size.width; x += 32) std::fill_n(hidden + x, 32, ~1U << (size.height - 1));
    std::fill_n(hidden + size.width, 32, ~0U);

    for (std::size_t index = blits.size(); index-- > 0;) {
        upcoming = prefetch_some(upcoming);
        const Block& block = *blits[index].block;
        if (block.ink_mask == nullptr) [[unlikely]] {
            *next++ = {static_cast<std::uint16_t>(index), 0, {0, 0}};
            continue;
        }
        const int first_row = origin.y - blits[index].y;
        if (first_row <= -32 || first_row >= block.height) continue;
        const auto list_strip = [&](std::uint16_t first_column) {
            const int x = blits[index].x - origin.x + first_column;
            if (x >= size.width || x <= -32) return;
            const int shift = first_row & 31;
            const std::uint32_t* const blank = block.ink_mask;
            const std::uint32_t* const upper =
                blank + InkMask::word_at(block.height, first_column, first_row);
            const VisibleBits visible =
                test_and_hide(hidden + x, {upper, shift != 0 ? upper + 32 : blank, shift,
                                           block.coverage == Coverage::translucent ? 0 : ~0U});
            *next = {static_cast<std::uint16_t>(index), first_column, visible};
            next += visible.columns != 0 ? 1 : 0;
        };
        list_strip(0);
        if (block.width > 32) [[unlikely]]
            list_strip(32);
    }
    return next;
}

/// The box around the visible part of a strip. `corner` is where its block's top-left is in the
/// target.
inline Patch patch_of(VisibleStrip strip, const Block& block, Point corner, ImageView target) {
    const auto [rows, columns] = strip.visible;
    const int x = corner.x + strip.first_column;
    const int top = std::countr_zero(rows);
    const int left = std::countr_zero(columns);
    // Whole vectors are the cheapest to draw, and a hidden pixel may be drawn, if only once.
    const int wanted = (32 - std::countl_zero(columns) - left + 7) & ~7;
    const int end =
        std::min({left + wanted, 32, block.width - strip.first_column, target.size.width - x});
    const int begin = std::max({end - wanted, 0, -x});
    return {target.row(top) + (x + begin),
            target.stride,
            block.pixels + ((top - corner.y) * block.stride + strip.first_column + begin),
            block.stride,
            end - begin,
            32 - std::countl_zero(rows) - top};
}

/// See `Kernels::crowd`. `test_and_hide(hidden, ink)` finds what is visible in 32 columns and hides
/// it, and `draw(block, patch)` draws. Listing is a short loop of its own, with no branch on what
/// shows, so that the processor works on several blits at once.
template <class TestAndHide, class Draw>
void draw_crowd(ImageView target, Point origin, std::span<const Blit> blits,
                std::span<const Pixel> upcoming, DrawCounts& counts,
                const TestAndHide& test_and_hide, const Draw& draw) {
    std::array<VisibleStrip, CrowdLimits::blits * InkMask::widest / 32> strips;
    const VisibleStrip* strip =
        list_visible(target.size, origin, blits, upcoming, strips.data(), test_and_hide);

    DrawCounts drawn = counts;
    while (strip != strips.data()) {
        const Blit& blit = blits[(--strip)->blit];
        if (strip->visible.rows == 0) [[unlikely]] {
            for_each_patch(target, origin, &blit, 1, drawn, draw);
            continue;
        }
        const Patch patch = patch_of(*strip, *blit.block, Point{blit.x, blit.y} - origin, target);
        draw(*blit.block, patch);
        ++drawn.ops;
        drawn.pixels += std::int64_t{patch.width} * patch.height;
    }
    counts = drawn;
}

}  // namespace
}  // namespace rastile::kernels
