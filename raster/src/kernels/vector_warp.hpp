#pragma once
#include "kernels/levels.hpp"
#include "kernels/vector_blit.hpp"
#include "kernels/vector_sample.hpp"

namespace rastile::kernels {
namespace {

/// Whether a coordinate fits a signed 32-bit lane all over the target, and a vector past it.
inline bool fits_signed_lanes(std::int64_t first, std::int64_t per_x, std::int64_t per_y,
                              Size size) {
    const std::int64_t across = per_x * (size.width + lanes);
    const std::int64_t down = per_y * size.height;
    return first + std::min<std::int64_t>(across, 0) + std::min<std::int64_t>(down, 0) >=
               INT32_MIN &&
           first + std::max<std::int64_t>(across, 0) + std::max<std::int64_t>(down, 0) <= INT32_MAX;
}

/// For one coordinate of a block, the rows in which a strip of the target, one vector wide, may be
/// from 0 up to a limit. It errs on the wide side, so its rounding decides no pixel.
class StripRows {
public:
    StripRows(std::int64_t first, std::int64_t per_x, std::int64_t per_y, std::int64_t limit) {
        if (per_y == 0) return;
        const double rows_per_unit = 1 / static_cast<double>(per_y);
        const double to_zero = static_cast<double>(-first) * rows_per_unit;
        const double to_limit = static_cast<double>(limit - first) * rows_per_unit;
        per_column_ = static_cast<double>(-per_x) * rows_per_unit;
        const double over_strip = per_column_ * (lanes - 1);
        top_ = std::min(to_zero, to_limit) + std::min(over_strip, 0.0) + 0.99;
        bottom_ = std::max(to_zero, to_limit) + std::max(over_strip, 0.0) + 1.01;
    }

    void narrow(int x, double& top, double& bottom) const {
        top = std::max(top, top_ + per_column_ * x);
        bottom = std::min(bottom, bottom_ + per_column_ * x);
    }

private:
    double top_ = 0;
    double bottom_ = 1e9;
    double per_column_ = 0;
};

/// Goes down strips rather than along rows: a sprite has few strips, so few loops end, and lanes
/// outside the block are simply cleared.
template <Coverage coverage>
void warp_strips(ImageView target, const Block& block, const Warp& warp) {
    const int bits = warp.fraction_bits;
    const auto rows_with_ink = [bits](std::int64_t first, std::int64_t per_x, std::int64_t per_y,
                                      std::int64_t begin, std::int64_t end) {
        return StripRows(first - (begin << bits), per_x, per_y, (end - begin) << bits);
    };
    const StripRows u_rows =
        rows_with_ink(warp.u, warp.u_per_x, warp.u_per_y, block.ink_left, block.ink_right);
    const StripRows v_rows =
        rows_with_ink(warp.v, warp.v_per_x, warp.v_per_y, block.ink_top, block.ink_bottom);
    const Ints u_per_y(static_cast<int>(warp.u_per_y));
    const Ints v_per_y(static_cast<int>(warp.v_per_y));
    const Words last_texel = word_pair(block.width - 1, block.height - 1);
    const Words to_offset = word_pair(1, block.stride);
    const Pixel* const texels = block.pixels;

    for (int left = 0; left < target.size.width; left += lanes) {
        // The last strip steps back to be whole, and clears the lanes that were drawn already.
        const int x = std::min(left, target.size.width - lanes);
        const auto undrawn = as<Pixels>((Ints(left - x - 1) - lane_numbers()) >> 31);
        double top = 0;
        double bottom = target.size.height;
        u_rows.narrow(x, top, bottom);
        v_rows.narrow(x, top, bottom);
        if (top >= bottom) continue;
        const int first = static_cast<int>(top);
        auto u = as<Ints>(ramp(warp.u + x * warp.u_per_x + first * warp.u_per_y, warp.u_per_x));
        auto v = as<Ints>(ramp(warp.v + x * warp.v_per_x + first * warp.v_per_y, warp.v_per_x));
        Pixel* to = target.row(first) + x;
        for (int rows = static_cast<int>(bottom) - first; rows > 0; --rows, to += target.stride) {
            // A negative coordinate is a large one in 16 bits, so one comparison finds all four
            // edges.
            const Words texel = merge_halves(as<Pixels>(u >> bits), as<Pixels>(v >> (bits - 16)));
            const Words within = xsimd::min(texel, last_texel);
            composite<coverage>(
                to,
                xsimd::select(as<Pixels>(texel) == as<Pixels>(within),
                              gather_lanes(texels, dot(within, to_offset)) & undrawn, Pixels(0)));
            u = u + u_per_y;
            v = v + v_per_y;
        }
    }
}

[[gnu::flatten]] inline void warp(ImageView target, const Block& block, const Warp& warp) {
    if (target.size.width < lanes || std::max(block.stride, block.height) > INT16_MAX ||
        !fits_signed_lanes(warp.u, warp.u_per_x, warp.u_per_y, target.size) ||
        !fits_signed_lanes(warp.v, warp.v_per_x, warp.v_per_y, target.size)) {
        return scalar.warp(target, block, warp);
    }
    if (block.coverage == Coverage::translucent) {
        warp_strips<Coverage::translucent>(target, block, warp);
    } else {
        warp_strips<Coverage::cutout>(target, block, warp);
    }
}

}  // namespace
}  // namespace rastile::kernels
