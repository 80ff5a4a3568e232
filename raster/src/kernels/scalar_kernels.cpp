// The definition of every pixel that rastile draws.

#include <algorithm>
#include <cmath>

#include "kernels/clipping.hpp"
#include "kernels/levels.hpp"

namespace rastile::kernels {
namespace {

float choose(bool condition, float yes, float no) {
    return condition ? yes : no;
}
float least(float a, float b) {
    return std::min(a, b);
}
float most(float a, float b) {
    return std::max(a, b);
}
float root(float value) {
    return std::sqrt(value);
}

}  // namespace
}  // namespace rastile::kernels

#include "kernels/blend_formulas.hpp"

namespace rastile::kernels {
namespace {

using Channel = std::uint32_t;

constexpr Pixel alpha_bits = 0xFF000000;

Channel alpha_of(Pixel pixel) {
    return pixel >> 24;
}

/// Applies `combine` to each of the four pairs of channels.
template <class Combine>
Pixel by_channel(Pixel a, Pixel b, const Combine& combine) {
    const auto at = [&](int shift) {
        return (combine(a >> shift & 255, b >> shift & 255) & 255) << shift;
    };
    return at(0) | at(8) | at(16) | at(24);
}

Pixel multiplied(Pixel pixel, Pixel factors) {
    return by_channel(pixel, factors, mul255);
}

Pixel faded(Pixel pixel, Channel opacity) {
    return multiplied(pixel, opacity * 0x01010101);
}

Pixel added(Pixel a, Pixel b) {
    return by_channel(a, b, [](Channel x, Channel y) { return std::min(x + y, 255U); });
}

Pixel over(Pixel source, Pixel target) {
    if (source == 0) return target;
    if (alpha_of(source) == 255) return source;
    return added(source, faded(target, 255 - alpha_of(source)));
}

Pixel tinted(Pixel pixel, Color tint, TintRule rule) {
    if (rule == TintRule::multiply) return multiplied(pixel, premultiply(tint));
    const Pixel on_white = over(pixel, 0xFFFFFFFF);
    const Pixel colored = multiplied(on_white, premultiply({tint.r, tint.g, tint.b}));
    return faded(faded(colored, alpha_of(pixel)), tint.a);
}

Pixel blended(Pixel source, Pixel target, BlendMode mode) {
    if (mode == BlendMode::normal) return over(source, target);
    if (mode == BlendMode::add) return added(source, target);
    if (mode == BlendMode::subtract) {
        return by_channel(source & ~alpha_bits, target,
                          [](Channel s, Channel d) { return d - std::min(s, d); });
    }
    const Pixel alpha = over(source, target) & alpha_bits;
    const auto real = [](Channel channel) { return static_cast<float>(channel); };
    const Pixel color = by_channel(source, target, [&](Channel s, Channel d) {
        return static_cast<Channel>(blend_channel(mode, real(s), real(alpha_of(source)), real(d),
                                                  real(alpha_of(target)), real(alpha_of(alpha))));
    });
    return alpha | (color & ~alpha_bits);
}

void fill(ImageView target, Pixel pixel) {
    for (int y = 0; y < target.size.height; ++y)
        std::fill_n(target.row(y), target.size.width, pixel);
}

constexpr auto lay_patch = [](Coverage, const auto& patch) {
    for (int y = 0; y < patch.height; ++y) {
        Pixel* to = patch.target_row(y);
        const Pixel* from = patch.source + y * patch.source_stride;
        for (int x = 0; x < patch.width; ++x) to[x] = over(from[x], to[x]);
    }
};

std::size_t blit(ImageView target, Point origin, const Blit* blits, std::size_t count,
                 DrawCounts& counts) {
    return for_each_patch(target, origin, blits, count, counts, lay_patch);
}

std::size_t blit_sheared(ImageView target, Point origin, const Blit* blits, std::size_t count,
                         const int* shifts, DrawCounts& counts) {
    return for_each_sheared_patch(target, origin, blits, count, shifts, counts, lay_patch);
}

void cells(ImageView target, const CellRun& run) {
    for (int y = 0; y < target.size.height; ++y) {
        const int start = run.start.x - (run.shifts != nullptr ? run.shifts[y] : 0);
        const int row = (run.start.y + y) * run.cell_width;
        int cell = start / run.cell_width;
        int column = start % run.cell_width;
        for (int x = 0; x < target.size.width; ++x) {
            const Pixel above = run.overlay != nullptr ? run.overlay[cell][row + column] : 0;
            target.at(x, y) = over(above, run.ground[cell][row + column]);
            if (++column < run.cell_width) continue;
            column = 0;
            ++cell;
        }
    }
}

void paint(ImageView target, const Pixel* source, std::ptrdiff_t source_stride,
           const Paint& paint) {
    for (int y = 0; y < target.size.height; ++y) {
        for (int x = 0; x < target.size.width; ++x) {
            Pixel pixel = source[y * source_stride + x];
            if (paint.tint != white) pixel = tinted(pixel, paint.tint, paint.tint_rule);
            if (paint.opacity != 255) pixel = faded(pixel, paint.opacity);
            target.at(x, y) = blended(pixel, target.at(x, y), paint.blend);
        }
    }
}

void sample(Pixel* out, int count, const Block& block, TexelWalk walk) {
    for (int i = 0; i < count; ++i) {
        const std::int64_t column = (walk.u + i * walk.u_step) >> walk.fraction_bits;
        const std::int64_t row = (walk.v + i * walk.v_step) >> walk.fraction_bits;
        out[i] = block.pixels[row * block.stride + column];
    }
}

void gather(Pixel* out, int count, const Pixel* row, const int* columns, int shift) {
    for (int i = 0; i < count; ++i) out[i] = row[columns[i] + shift];
}

}  // namespace

const Kernels scalar{SimdLevel::scalar, fill, blit, blit_sheared, cells, paint, sample, gather};

}  // namespace rastile::kernels
