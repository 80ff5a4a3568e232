#pragma once
#include "kernels/crowd.hpp"
#include "kernels/vector_blit.hpp"

namespace rastile::kernels {
namespace {

inline VisibleBits test_and_hide(std::uint32_t* hidden, const InkColumns& ink) {
    constexpr int vectors = 32 / lanes;
    // All are loaded before any is stored, since they are not aligned with the stores before them.
    Pixels before[vectors];
#pragma GCC unroll 8
    for (int i = 0; i < vectors; ++i) before[i] = load(hidden + i * lanes);
    Pixels rows(0);
    std::uint32_t empty_columns = 0;
#pragma GCC unroll 8
    for (int i = 0; i < vectors; ++i) {
        const Pixels inked = (load(ink.upper + i * lanes) >> ink.shift) |
                             (load(ink.lower + i * lanes) << ((32 - ink.shift) & 31));
        const Pixels shown = inked & ~before[i];
        store(hidden + i * lanes, before[i] | (inked & Pixels(ink.hides)));
        rows = rows | shown;
        empty_columns |= zero_lanes(shown) << (i * lanes);
    }
    return {or_of_lanes(rows), ~empty_columns};
}

[[gnu::flatten]] inline void crowd(ImageView target, Point origin, std::span<const Blit> blits,
                                   std::span<const Pixel> upcoming, DrawCounts& counts) {
    draw_crowd(
        target, origin, blits, upcoming, counts,
        [](std::uint32_t* hidden, const InkColumns& ink) { return test_and_hide(hidden, ink); },
        draw_patch);
}

}  // namespace
}  // namespace rastile::kernels
