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
            const Pixels sum = added(multiplied(pixels, kept, kept), faded_by_alpha(goal, pixels));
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

[[gnu::flatten]] inline void dither(ImageView target, Point origin, const Pixel* nearest,
                                    int spread) {
    for (int y = 0; y < target.size.height; ++y) {
        // The pattern repeats within a vector, so one serves the whole row.
        int thresholds[lanes];
        for (int i = 0; i < lanes; ++i)
            thresholds[i] = dither_threshold(origin.x + i, origin.y + y);
        const Ints threshold = Ints::load_unaligned(thresholds);
        const Ints bias = ((threshold - Ints(128)) * Ints(spread)) >> 8;
        Pixel* const row = target.row(y);
        for_each_vector(target.size.width, [&](int x, const auto& read, const auto& write) {
            const Pixels pixels = read(row + x);
            const Ints alpha = channel_of(pixels, 24);
            const Reals unpremultiplier =
                quotient(Reals(255), xsimd::to_float(xsimd::max(alpha, Ints(1))));
            Ints entry(0);
            for (int shift = 16; shift >= 0; shift -= 8) {
                const Ints straight = truncate(
                    xsimd::to_float(channel_of(pixels, shift)) * unpremultiplier + Reals(0.5F));
                entry = (entry << dither_channel_bits) |
                        (clamped(straight + bias, 255) >> (8 - dither_channel_bits));
            }
            write(row + x, gather_lanes(nearest, entry) & as<Pixels>((threshold - alpha) >> 31));
        });
    }
}

[[gnu::flatten]] inline void displace(Pixel* out, int count, ConstImageView source, Point first,
                                      const Pixel* map, Point strength) {
    for_each_vector(count, [&](int x, const auto& read, const auto& write) {
        const Pixels amounts = read(map + x);
        const auto offset = [&](int shift, int most) {
            return ((channel_of(amounts, shift) - Ints(128)) * Ints(most) + Ints(64)) >> 7;
        };
        const Ints column = clamped(lane_numbers() + Ints(first.x + x) + offset(16, strength.x),
                                    source.size.width - 1);
        const Ints row = clamped(Ints(first.y) + offset(8, strength.y), source.size.height - 1);
        write(out + x,
              gather_lanes(source.pixels, row * Ints(static_cast<int>(source.stride)) + column));
    });
}

}  // namespace
}  // namespace rastile::kernels
