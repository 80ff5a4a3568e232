#pragma once
#include "kernels/clipping.hpp"
#include "kernels/vector_math.hpp"

#ifdef RASTILE_DRAWS_INDEXED

namespace rastile::kernels {
namespace {

/// Draws a patch from its block's `indexed` form, which holds the very same pixels and leaves more
/// of the cache to the frame. Without cheap masks, the patch is whole vectors wide.
template <Coverage coverage, class AnyPatch>
void blit_indexed(const Block& block, const AnyPatch& patch) {
    const Pixels colors = load(block.indexed);
    const auto* const first = reinterpret_cast<const std::uint8_t*>(block.indexed + packed_colors) +
                              (patch.source - block.pixels);
    if constexpr (has_cheap_masks) {
        for (int x = 0; x < patch.width; x += lanes) {
            const int count = std::min(patch.width - x, lanes);
            const auto within = as<Pixels>((lane_numbers() - Ints(count)) >> 31);
            const std::uint8_t* from = first + x;
            for (std::ptrdiff_t y = 0; y < patch.height; ++y, from += patch.source_stride) {
                composite_first<coverage>(patch.target_row(y) + x,
                                          lookup(colors, load_bytes(from)) & within, count);
            }
        }
        return;
    }
    with_constant_width(patch.width, [&](int width) {
        const std::uint8_t* from = first;
        for (std::ptrdiff_t y = 0; y < patch.height; ++y, from += patch.source_stride) {
            Pixel* const to = patch.target_row(y);
#pragma GCC unroll 4
            for (int i = 0; i < width; i += lanes)
                composite<coverage>(to + i, lookup(colors, load_bytes(from + i)));
        }
    });
}

}  // namespace
}  // namespace rastile::kernels

#endif
