#pragma once
#include "kernels/levels.hpp"
#include "kernels/vector_math.hpp"

namespace rastile::kernels {
namespace {

/// Whether coordinates within the block, and its pixels' offsets, fit in 32-bit lanes.
inline bool fits_lanes(const Block& block, int fraction_bits) {
    return std::int64_t{std::max(block.width, block.height)} << fraction_bits <= std::int64_t{1}
                                                                                     << 32 &&
           std::int64_t{block.stride} * block.height <= INT32_MAX;
}

/// `start`, `start` + `step` and so on. Lanes wrap round, which is harmless: those that are used
/// lie within the block, so their low 32 bits are all of them.
inline Pixels ramp(std::int64_t start, std::int64_t step) {
    return Pixels(static_cast<std::uint32_t>(start)) +
           as<Pixels>(lane_numbers()) * Pixels(static_cast<std::uint32_t>(step));
}

[[gnu::flatten]] inline void sample(Pixel* out, int count, const Block& block, TexelWalk walk) {
    if (!fits_lanes(block, walk.fraction_bits)) return scalar.sample(out, count, block, walk);
    Pixels u = ramp(walk.u, walk.u_step);
    Pixels v = ramp(walk.v, walk.v_step);
    const Pixels u_step(static_cast<std::uint32_t>(walk.u_step * lanes));
    const Pixels v_step(static_cast<std::uint32_t>(walk.v_step * lanes));
    const Pixels stride(block.stride);
    for (int done = 0; done < count; done += lanes, u = u + u_step, v = v + v_step) {
        const auto offsets =
            as<Ints>((v >> walk.fraction_bits) * stride + (u >> walk.fraction_bits));
        if (done + lanes <= count) {
            store(out + done, gather_lanes(block.pixels, offsets));
        } else {
            const Ints wanted = (lane_numbers() - Ints(count - done)) >> 31;
            store_first(out + done, gather_lanes(block.pixels, offsets & wanted), count - done);
        }
    }
}

}  // namespace
}  // namespace rastile::kernels
