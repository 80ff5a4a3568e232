#pragma once
#include "kernels/vectors.hpp"

// Partial stores for the levels that have no cheap masked store.

namespace rastile::kernels {
namespace {

constexpr bool has_cheap_masks = false;

/// In halves, quarters and so on: AVX2's masked store takes dozens of cycles on AMD's processors.
inline void store_first(Pixel* to, Pixels pixels, int count) {
    Pixel held[lanes];
    store(held, pixels);
    int done = 0;
#pragma GCC unroll 4
    for (int part = lanes / 2; part > 0; part /= 2) {
        if ((count & part) == 0) continue;
        std::memcpy(to + done, held + done, part * sizeof(Pixel));
        done += part;
    }
}

inline void store_opaque(Pixel* to, Pixels pixels) {
    store(to, as<Pixels>(if_negative(as<Ints>(pixels), as<Ints>(pixels), as<Ints>(load(to)))));
}

}  // namespace
}  // namespace rastile::kernels
