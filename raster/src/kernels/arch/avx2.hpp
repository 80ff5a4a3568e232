#pragma once
#include "kernels/arch/unmasked.hpp"
#include "kernels/arch/x86.hpp"

#define RASTILE_PERMUTES_LANES
#define RASTILE_UNPACKS_CELLS

namespace rastile::kernels {
namespace {

inline Pixels load_first(const Pixel* from, int count) {
    return _mm256_maskload_epi32(reinterpret_cast<const int*>(from), lane_numbers() - Ints(count));
}

inline Pixels gather_lanes(const Pixel* from, Ints indices) {
    return _mm256_i32gather_epi32(reinterpret_cast<const int*>(from), indices, 4);
}

inline Square load_square(const std::uint32_t* from, std::ptrdiff_t stride) {
    return {{load_two_rows(from, stride, 0), load_two_rows(from, stride, 2)}};
}

inline Ints lookup(const Square& square, Ints indices) {
    return if_negative(indices << 28, _mm256_permutevar8x32_epi32(square.parts[1], indices),
                       _mm256_permutevar8x32_epi32(square.parts[0], indices));
}

/// Reads only the low 3 bits of each index.
inline Pixels lookup(Pixels table, Pixels indices) {
    return _mm256_permutevar8x32_epi32(table, indices);
}

inline Ints if_negative(Ints signs, Ints yes, Ints no) {
    return as<Ints>(Reals(_mm256_blendv_ps(as<Reals>(no), as<Reals>(yes), as<Reals>(signs))));
}

inline std::uint32_t zero_lanes(Pixels bits) {
    return _mm256_movemask_ps(_mm256_castsi256_ps(bits == Pixels(0)));
}

inline bool any_set(Pixels bits) {
    return _mm256_testz_si256(bits, bits) == 0;
}

inline std::uint32_t or_of_lanes(Pixels bits) {
    return or_of_four(
        _mm_or_si128(_mm256_castsi256_si128(bits), _mm256_extracti128_si256(bits, 1)));
}

inline Words merge_halves(Pixels low, Pixels high) {
    return _mm256_blend_epi16(low, high, 0xAA);
}

inline Words doubled_alphas(Pixels pixels) {
    return _mm256_shuffle_epi8(pixels, alpha_shuffle());
}

inline Words multiply_high(Words a, Words b) {
    return _mm256_mulhi_epu16(a, b);
}

inline Ints dot(Words a, Words b) {
    return _mm256_madd_epi16(a, b);
}

}  // namespace
}  // namespace rastile::kernels
