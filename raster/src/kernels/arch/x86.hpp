#pragma once
#include "kernels/vectors.hpp"

// What SSE2, AVX2 and AVX-512 share.

namespace rastile::kernels {
namespace {

inline Words times_257_high(Words value) {
    return multiply_high(value, Words(257));
}

inline Reals quotient(Reals dividend, Reals divisor) {
    return dividend / divisor;
}

inline Reals square_root(Reals value) {
    return xsimd::sqrt(value);
}

inline Ints truncate(Reals value) {
    return xsimd::to_int(value);
}

inline std::uint32_t or_of_four(__m128i four) {
    four = _mm_or_si128(four, _mm_shuffle_epi32(four, 0x4E));
    return _mm_cvtsi128_si32(_mm_or_si128(four, _mm_shuffle_epi32(four, 0xB1)));
}

#ifdef __AVX2__
/// The shuffle for `doubled_alphas`: byte 3 of the lane and a zero, twice. An index counts within
/// 16 bytes.
inline Bytes alpha_shuffle() {
    return as<Bytes>(as<Pixels>(lane_numbers() & Ints(3)) * Pixels(0x40004) + Pixels(0x80038003));
}

inline __m256i load_two_rows(const std::uint32_t* from, std::ptrdiff_t stride, int row) {
    return _mm256_loadu2_m128i(reinterpret_cast<const __m128i*>(from + (row + 1) * stride),
                               reinterpret_cast<const __m128i*>(from + row * stride));
}
#endif

}  // namespace
}  // namespace rastile::kernels
