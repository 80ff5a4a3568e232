#pragma once
#include "kernels/vectors.hpp"
#include "raster/block.hpp"

// The pixel arithmetic of `scalar_kernels.cpp`, a vector at a time.

namespace rastile::kernels {
namespace {

/// The top half of (value + 128) × 257 equals (value + 127) / 255, up to a value of 255 × 255.
inline Words divided_by_255(Words value) {
    return times_257_high(value + Words(128));
}

inline Words mul255(Words a, Words b) {
    return divided_by_255(a * b);
}

/// `x` in the low half of each lane, and `y` in the high half.
inline Words word_pair(std::uint32_t x, std::uint32_t y) {
    return as<Words>(Pixels(x | y << 16));
}

/// Blue and red, each in 16 bits.
inline Words even_channels(Pixels pixels) {
    return as<Words>(pixels) & Words(255);
}

/// Green and alpha, each in 16 bits.
inline Words odd_channels(Pixels pixels) {
    return as<Words>(pixels) >> 8;
}

inline Pixels multiplied(Pixels pixels, Words even_factors, Words odd_factors) {
    return as<Pixels>(mul255(even_channels(pixels), even_factors) |
                      (mul255(odd_channels(pixels), odd_factors) << 8));
}

inline Pixels multiplied(Pixels pixels, Pixels factors) {
    return multiplied(pixels, even_channels(factors), odd_channels(factors));
}

/// Scales each pixel by the alpha of the one in `other`.
inline Pixels faded_by_alpha(Pixels pixels, Pixels other) {
    const Words factors = doubled_alphas(other);
    return multiplied(pixels, factors, factors);
}

/// Not 0 in the lanes that are neither opaque nor fully transparent.
inline Pixels translucency(Pixels pixels) {
    return as<Pixels>(
        if_negative(as<Ints>(pixels), as<Ints>(~pixels & Pixels(0xFF000000)), as<Ints>(pixels)));
}

/// Source-over, for a source whose pixels are each opaque or fully transparent.
inline Pixels opaque_or(Pixels source, Pixels target) {
    return as<Pixels>(if_negative(as<Ints>(source), as<Ints>(source), as<Ints>(target)));
}

inline Pixels added(Pixels a, Pixels b) {
    return as<Pixels>(xsimd::sadd(as<Bytes>(a), as<Bytes>(b)));
}

inline Pixels subtracted(Pixels source, Pixels target) {
    return as<Pixels>(xsimd::ssub(as<Bytes>(target), as<Bytes>(source & Pixels(0x00FFFFFF))));
}

inline Pixels over(Pixels source, Pixels target) {
    // Not by `~source`: with AVX-512, g++ 12 makes that wait for the vector before.
    const Words kept = Words(255) - doubled_alphas(source);
    return added(source, multiplied(target, kept, kept));
}

/// Composites a vector onto the target, by the cheapest way that is exact for its coverage.
template <Coverage coverage>
void composite(Pixel* to, Pixels pixels) {
    if constexpr (coverage == Coverage::opaque) {
        store(to, pixels);
    } else if constexpr (coverage == Coverage::cutout) {
        store_opaque(to, pixels);
    } else {
        store(to, over(pixels, load(to)));
    }
}

/// The same for the first `count` lanes. The others must be transparent.
template <Coverage coverage>
void composite_first(Pixel* to, Pixels pixels, int count) {
    if constexpr (coverage == Coverage::opaque) {
        store_first(to, pixels, count);
    } else if constexpr (coverage == Coverage::cutout && has_cheap_masks) {
        store_opaque(to, pixels);
    } else {
        store_first(to, over(pixels, load_first(to, count)), count);
    }
}

/// Calls `draw(width)` for whole vectors. The usual widths are constants there, and so get loops of
/// their own, which the compiler unrolls.
template <class Draw>
void with_constant_width(int width, const Draw& draw) {
    switch (width / lanes) {
        case 0: return;
        case 1: return draw(lanes);
        case 2: return draw(2 * lanes);
        case 3: return draw(3 * lanes);
        case 4: return draw(4 * lanes);
        default: return draw(width);
    }
}

/// Calls `visit(x, read, write)` for each vector of a row. The last may be only part of one, so
/// memory is reached through the two functions.
template <class Visit>
void for_each_vector(int width, const Visit& visit) {
    int x = 0;
    for (; x + lanes <= width; x += lanes) {
        visit(
            x, [](const Pixel* from) { return load(from); },
            [](Pixel* to, Pixels pixels) { store(to, pixels); });
    }
    const int rest = width - x;
    if (rest == 0) return;
    visit(
        x, [rest](const Pixel* from) { return load_first(from, rest); },
        [rest](Pixel* to, Pixels pixels) { store_first(to, pixels, rest); });
}

inline Ints channel_of(Pixels pixels, int shift) {
    return as<Ints>((pixels >> shift) & Pixels(255));
}

}  // namespace
}  // namespace rastile::kernels
