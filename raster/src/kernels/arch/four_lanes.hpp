#pragma once
#include "kernels/arch/unmasked.hpp"

// What the levels with 128-bit vectors share. It needs no intrinsics.

namespace rastile::kernels {
namespace {

inline Pixels load_first(const Pixel* from, int count) {
    return {count > 0 ? from[0] : 0, count > 1 ? from[1] : 0, count > 2 ? from[2] : 0, 0};
}

inline Pixels gather_lanes(const Pixel* from, Ints indices) {
    std::int32_t at[lanes];
    indices.store_unaligned(at);
    return {from[at[0]], from[at[1]], from[at[2]], from[at[3]]};
}

inline Square load_square(const std::uint32_t* from, std::ptrdiff_t stride) {
    const auto row = [=](int index) { return as<Ints>(load(from + index * stride)); };
    return {{row(0), row(1), row(2), row(3)}};
}

inline Ints lookup(const Square& square, Ints indices) {
    Pixel numbers[16];
    std::memcpy(numbers, &square, sizeof numbers);
    return as<Ints>(gather_lanes(numbers, indices & Ints(15)));
}

inline Ints if_negative(Ints signs, Ints yes, Ints no) {
    return (yes & (signs >> 31)) | (no & ~(signs >> 31));
}

inline Words merge_halves(Pixels low, Pixels high) {
    return as<Words>((low & Pixels(0xFFFF)) | (high & Pixels(0xFFFF0000)));
}

inline Words doubled_alphas(Pixels pixels) {
    const Pixels alpha = pixels >> 24;
    return as<Words>(alpha | (alpha << 16));
}

}  // namespace
}  // namespace rastile::kernels
