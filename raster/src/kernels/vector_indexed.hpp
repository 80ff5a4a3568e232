#pragma once
#include "kernels/clipping.hpp"
#include "kernels/vector_math.hpp"

#if RASTILE_UNPACKS

namespace rastile::kernels {
namespace {

/// Draws a patch that is whole vectors wide from its block's `indexed` form, which holds the very
/// same pixels and leaves more of the cache to the frame.
template <Coverage coverage, class AnyPatch>
void blit_indexed(const Block& block, const AnyPatch& patch) {
    const Pixels colors = load(block.indexed);
    const auto* const first = reinterpret_cast<const std::uint8_t*>(block.indexed + packed_colors) +
                              (patch.source - block.pixels);
    with_usual_width(patch.width, [&](int width) {
        const std::uint8_t* from = first;
        for (std::ptrdiff_t y = 0; y < patch.height; ++y, from += patch.source_stride) {
            Pixel* const to = patch.target_row(y);
#pragma GCC unroll 4
            for (int i = 0; i < width; i += lanes)
                lay<coverage>(to + i, looked_up(colors, load_bytes(from + i)));
        }
    });
}

}  // namespace
}  // namespace rastile::kernels

#endif
