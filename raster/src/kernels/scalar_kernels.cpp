// The definition of every pixel that rastile draws.

#include <algorithm>
#include <cmath>

#include "kernels/clipping.hpp"
#include "kernels/crowd.hpp"
#include "kernels/dither_pattern.hpp"
#include "kernels/levels.hpp"

namespace rastile::kernels {
namespace {

float if_at_most(float a, float b, float yes, float no) {
    return a <= b ? yes : no;
}
float min_of(float a, float b) {
    return std::min(a, b);
}
float max_of(float a, float b) {
    return std::max(a, b);
}
float quotient(float dividend, float divisor) {
    return dividend / divisor;
}
float square_root(float value) {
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

constexpr auto draw_patch = [](const Block&, const auto& patch) {
    for (int y = 0; y < patch.height; ++y) {
        Pixel* to = patch.target_row(y);
        const Pixel* from = patch.source + y * patch.source_stride;
        for (int x = 0; x < patch.width; ++x) to[x] = over(from[x], to[x]);
    }
};

std::size_t blit(ImageView target, Point origin, const Blit* blits, std::size_t count,
                 DrawCounts& counts) {
    return for_each_patch(target, origin, blits, count, counts, draw_patch);
}

std::size_t blit_sheared(ImageView target, Point origin, const Blit* blits, std::size_t count,
                         const int* shifts, DrawCounts& counts) {
    return for_each_sheared_patch(target, origin, blits, count, shifts, counts, draw_patch);
}

void crowd(ImageView target, Point origin, std::span<const Blit> blits,
           std::span<const Pixel> upcoming, DrawCounts& counts) {
    const auto test_and_hide = [](std::uint32_t* hidden, const InkColumns& ink) {
        VisibleBits visible{};
        for (int x = 0; x < 32; ++x) {
            const std::uint32_t inked = ink.upper[x] >> ink.shift | ink.lower[x]
                                                                        << (32 - ink.shift) % 32;
            const std::uint32_t shown = inked & ~hidden[x];
            visible.rows |= shown;
            visible.columns |= (shown != 0 ? 1U : 0U) << x;
            hidden[x] |= inked & ink.hides;
        }
        return visible;
    };
    draw_crowd(target, origin, blits, upcoming, counts, test_and_hide, draw_patch);
}

void cells(ImageView target, const CellRun& run) {
    for (int y = 0; y < target.size.height; ++y) {
        const int start = run.start.x - (run.shifts != nullptr ? run.shifts[y] : 0);
        const int row = (run.start.y + y) * run.cell_width;
        int cell = start / run.cell_width;
        int column = start % run.cell_width;
        for (int x = 0; x < target.size.width; ++x) {
            const auto texel = [&](const RunLayer& layer) {
                return layer.keys != nullptr ? layer.pictures[layer.keys[cell]][row + column] : 0;
            };
            target.at(x, y) = over(texel(run.overlay), texel(run.ground));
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

void scale(ImageView target, ConstImageView source, const int* columns, const int* rows,
           Point shift) {
    for (int y = 0; y < target.size.height; ++y)
        gather(target.row(y), target.size.width, source.row(rows[y] + shift.y), columns, shift.x);
}

void warp(ImageView target, const Block& block, const Warp& warp) {
    for (int y = 0; y < target.size.height; ++y) {
        for (int x = 0; x < target.size.width; ++x) {
            const std::int64_t column =
                (warp.u + x * warp.u_per_x + y * warp.u_per_y) >> warp.fraction_bits;
            const std::int64_t row =
                (warp.v + x * warp.v_per_x + y * warp.v_per_y) >> warp.fraction_bits;
            if (column < 0 || row < 0 || column >= block.width || row >= block.height) continue;
            target.at(x, y) = over(block.pixels[row * block.stride + column], target.at(x, y));
        }
    }
}

void chunk(Pixel* to, int count, const CellAtlas& atlas, const ChunkWalk& walk) {
    const auto [width, height] = atlas.cell;
    for (int i = 0; i < count; ++i) {
        const int x = (walk.u + i * walk.u_step) >> 16;
        const int y = (walk.v + i * walk.v_step) >> 16;
        const std::size_t key = walk.keys[y / height * ChunkWalk::side + x / width];
        to[i] = over(atlas.texels[(key * height + y % height) * width + x % width], to[i]);
    }
}

/// Replaces each pixel with `change(pixel, x, y)`.
template <class Change>
void change_each(ImageView target, const Change& change) {
    for (int y = 0; y < target.size.height; ++y) {
        for (int x = 0; x < target.size.width; ++x) target.at(x, y) = change(target.at(x, y), x, y);
    }
}

void wash(ImageView target, Color color) {
    change_each(target, [color](Pixel pixel, int, int) {
        const Pixel sum =
            added(faded(pixel, 255 - color.a), faded(premultiply(color), alpha_of(pixel)));
        return by_channel(sum | alpha_bits, alpha_of(pixel) * 0x01010101,
                          [](Channel x, Channel y) { return std::min(x, y); });
    });
}

void mask(ImageView target, const Pixel* alphas, std::ptrdiff_t stride, bool inverted) {
    change_each(target, [&](Pixel pixel, int x, int y) {
        const Channel alpha = alpha_of(alphas[y * stride + x]);
        return faded(pixel, inverted ? 255 - alpha : alpha);
    });
}

void underlay(ImageView target, Pixel behind) {
    change_each(target, [behind](Pixel pixel, int, int) { return over(pixel, behind); });
}

void dither(ImageView target, Point origin, const Pixel* nearest, int spread) {
    change_each(target, [&](Pixel pixel, int x, int y) -> Pixel {
        const int threshold = dither_threshold(origin.x + x, origin.y + y);
        if (static_cast<int>(alpha_of(pixel)) <= threshold) return 0;
        const float unpremultiplier = 255 / static_cast<float>(alpha_of(pixel));
        const int bias = (threshold - 128) * spread >> 8;
        int entry = 0;
        for (int shift = 16; shift >= 0; shift -= 8) {
            const float straight =
                static_cast<float>(pixel >> shift & 255) * unpremultiplier + 0.5F;
            entry =
                entry << dither_channel_bits |
                std::clamp(static_cast<int>(straight) + bias, 0, 255) >> (8 - dither_channel_bits);
        }
        return nearest[entry];
    });
}

void displace(Pixel* out, int count, ConstImageView source, Point first, const Pixel* map,
              Point strength) {
    for (int i = 0; i < count; ++i) {
        const auto offset = [&](int shift, int most) {
            return ((static_cast<int>(map[i] >> shift & 255) - 128) * most + 64) >> 7;
        };
        out[i] =
            source.at(std::clamp(first.x + i + offset(16, strength.x), 0, source.size.width - 1),
                      std::clamp(first.y + offset(8, strength.y), 0, source.size.height - 1));
    }
}

}  // namespace

const Kernels scalar{SimdLevel::scalar,
                     fill,
                     blit,
                     blit_sheared,
                     crowd,
                     cells,
                     paint,
                     sample,
                     gather,
                     warp,
                     chunk,
                     wash,
                     mask,
                     underlay,
                     dither,
                     displace,
                     scale};

}  // namespace rastile::kernels
