#pragma once
#include "kernels/dither_pattern.hpp"
#include "kernels/vector_math.hpp"
#include "raster/kernels.hpp"

namespace rastile::kernels {
namespace {

inline Ints clamped(Ints values, int highest) {
    return xsimd::min(xsimd::max(values, Ints(0)), Ints(highest));
}

[[gnu::flatten]] inline void wash(ImageView target, Color color) {
    const Pixels goal(premultiply(color));
    const Words kept(255 - color.a);
    for (int y = 0; y < target.size.height; ++y) {
        Pixel* const row = target.row(y);
        for_each_vector(target.size.width, [&](int x, const auto& read, const auto& write) {
            const Pixels pixels = read(row + x);
            const Pixels rest = multiplied(pixels, kept, kept);
            // An opaque pixel's alpha sums to 255 again, which no channel can exceed.
            if (!any_set(translucency(pixels)))
                return write(row + x, added(rest, goal) & as<Pixels>(as<Ints>(pixels) >> 31));
            const Pixels sum = added(rest, faded_by_alpha(goal, pixels));
            const Pixels pair = (pixels >> 24) | ((pixels >> 24) << 8);
            write(row + x, as<Pixels>(xsimd::min(as<Bytes>(sum | Pixels(0xFF000000)),
                                                 as<Bytes>(pair | (pair << 16)))));
        });
    }
}

[[gnu::flatten]] inline void mask(ImageView target, const Pixel* alphas, std::ptrdiff_t stride,
                                  bool inverted) {
    const Pixels inversion(inverted ? ~0U : 0U);
    for (int y = 0; y < target.size.height; ++y) {
        Pixel* const row = target.row(y);
        for_each_vector(target.size.width, [&](int x, const auto& read, const auto& write) {
            write(row + x,
                  faded_by_alpha(read(row + x), read(alphas + y * stride + x) ^ inversion));
        });
    }
}

[[gnu::flatten]] inline void underlay(ImageView target, Pixel behind) {
    for (int y = 0; y < target.size.height; ++y) {
        Pixel* const row = target.row(y);
        for_each_vector(target.size.width, [&](int x, const auto& read, const auto& write) {
            const Pixels pixels = read(row + x);
            if (any_set(~pixels & Pixels(0xFF000000))) write(row + x, over(pixels, Pixels(behind)));
        });
    }
}

/// The entries of the table of nearest colours, for the red, green and blue of each lane.
inline Ints cube_entries(Pixels colors) {
    constexpr int bits = dither_channel_bits;
    const Pixels kept = (colors >> (8 - bits)) & Pixels(((1 << bits) - 1) * 0x010101);
    return dot(even_channels(kept), as<Words>(Pixels(1 | 1 << (16 + 2 * bits)))) |
           as<Ints>(odd_channels(kept) << bits);
}

/// Each channel with straight alpha, plus `bias`, clamped to a byte.
inline Pixels straight_and_biased(Pixels pixels, Ints bias) {
    const Reals unpremultiplier =
        quotient(Reals(255), xsimd::to_float(xsimd::max(channel_of(pixels, 24), Ints(1))));
    Ints colors(0);
    for (int shift = 16; shift >= 0; shift -= 8) {
        const Ints straight =
            truncate(xsimd::to_float(channel_of(pixels, shift)) * unpremultiplier + Reals(0.5F));
        colors = (colors << 8) | clamped(straight + bias, 255);
    }
    return as<Pixels>(colors);
}

[[gnu::flatten]] inline void dither(ImageView target, Point origin, const Pixel* nearest,
                                    int spread) {
    for (int y = 0; y < target.size.height; ++y) {
        // The pattern repeats within a vector, so one serves the whole row.
        int thresholds[lanes];
        for (int i = 0; i < lanes; ++i)
            thresholds[i] = dither_threshold(origin.x + i, origin.y + y);
        const Ints threshold = Ints::load_unaligned(thresholds);
        const Ints bias = ((threshold - Ints(128)) * Ints(spread)) >> 8;
        const Pixels raised = as<Pixels>(clamped(bias, 255) * Ints(0x010101));
        const Pixels lowered = as<Pixels>(clamped(Ints(0) - bias, 255) * Ints(0x010101));
        Pixel* const row = target.row(y);
        for_each_vector(target.size.width, [&](int x, const auto& read, const auto& write) {
            const Pixels pixels = read(row + x);
            const Pixels colors = !any_set(translucency(pixels))
                                      ? subtracted(lowered, added(pixels, raised))
                                      : straight_and_biased(pixels, bias);
            const auto shown = as<Pixels>((threshold - channel_of(pixels, 24)) >> 31);
            write(row + x, gather_lanes(nearest, cube_entries(colors)) & shown);
        });
    }
}

[[gnu::flatten]] inline void displace(Pixel* out, int count, ConstImageView source, Point first,
                                      const Pixel* map, Point strength) {
    // Each lane holds a row in its low half and a column in its high half. Until it is clamped,
    // each is `margin` too large, and so never negative.
    constexpr int margin = 128;
    const auto pair = [](int row, int column) { return word_pair(row & 0xFFFF, column & 0xFFFF); };
    const Words most = pair(strength.y, strength.x);
    const Words rounding = Words(128 * margin + 64) - most * Words(128);
    const Words last = pair(source.size.height - 1, source.size.width - 1);
    const Words steps = pair(static_cast<int>(source.stride), 1);
    Words place = pair(first.y, first.x) + as<Words>(lane_numbers() << 16);
    const auto next_offsets = [&](Pixels amounts) {
        const Words green_and_red = merge_halves(amounts >> 8, amounts) & Words(255);
        const Words moved =
            xsimd::ssub(place + ((green_and_red * most + rounding) >> 7), Words(margin));
        place = place + pair(0, lanes);
        return dot(moved - xsimd::ssub(moved, last), steps);
    };
    if constexpr (lanes > 8) {
        return for_each_vector(count, [&](int x, const auto& read, const auto& write) {
            write(out + x, gather_lanes(source.pixels, next_offsets(read(map + x))));
        });
    }
    // A loop of plain loads, on its own, is faster than a narrow gather.
    constexpr int most_offsets = 256;
    alignas(64) Pixel offsets[most_offsets];
    for (int done = 0; done < count; done += most_offsets) {
        const int piece = std::min(count - done, most_offsets);
        for_each_vector(piece, [&](int x, const auto& read, const auto&) {
            store(offsets + x, as<Pixels>(next_offsets(read(map + done + x))));
        });
        Pixel* const to = out + done;
#pragma GCC unroll 8
        for (std::ptrdiff_t i = 0; i < piece; ++i) to[i] = source.pixels[offsets[i]];
    }
}

}  // namespace
}  // namespace rastile::kernels
