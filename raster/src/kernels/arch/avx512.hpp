#pragma once
#include "kernels/arch/x86.hpp"

#define RASTILE_PERMUTES_LANES
#define RASTILE_UNPACKS_LINES

namespace rastile::kernels {
namespace {

constexpr bool has_cheap_masks = true;

inline __mmask16 first_lanes(int count) {
    return static_cast<__mmask16>((1U << count) - 1);
}

inline Pixels load_first(const Pixel* from, int count) {
    return _mm512_maskz_loadu_epi32(first_lanes(count), from);
}

inline void store_first(Pixel* to, Pixels pixels, int count) {
    _mm512_mask_storeu_epi32(to, first_lanes(count), pixels);
}

inline void store_opaque(Pixel* to, Pixels pixels) {
    _mm512_mask_storeu_epi32(to, _mm512_movepi32_mask(pixels), pixels);
}

/// Half a vector from each.
inline Pixels load_halves(const Pixel* low, const Pixel* high) {
    const auto half = [](const Pixel* from) {
        return _mm256_loadu_si256(reinterpret_cast<const __m256i*>(from));
    };
    return _mm512_inserti64x4(_mm512_castsi256_si512(half(low)), half(high), 1);
}

inline Pixels gather_lanes(const Pixel* from, Ints indices) {
    return _mm512_mask_i32gather_epi32(_mm512_setzero_si512(), 0xFFFF, indices, from, 4);
}

inline Square load_square(const std::uint32_t* from, std::ptrdiff_t stride) {
    return {{_mm512_inserti64x4(_mm512_castsi256_si512(load_two_rows(from, stride, 0)),
                                load_two_rows(from, stride, 2), 1)}};
}

inline Ints lookup(const Square& square, Ints indices) {
    return _mm512_permutexvar_epi32(indices, square.parts[0]);
}

/// Reads only the low 4 bits of each index.
inline Pixels lookup(Pixels table, Pixels indices) {
    return _mm512_permutexvar_epi32(indices, table);
}

inline Ints if_negative(Ints signs, Ints yes, Ints no) {
    return _mm512_mask_blend_epi32(_mm512_movepi32_mask(signs), no, yes);
}

inline std::uint32_t zero_lanes(Pixels bits) {
    return _mm512_testn_epi32_mask(bits, bits);
}

inline bool any_set(Pixels bits) {
    return _mm512_test_epi32_mask(bits, bits) != 0;
}

inline std::uint32_t or_of_lanes(Pixels bits) {
    return _mm512_reduce_or_epi32(bits);
}

inline Words merge_halves(Pixels low, Pixels high) {
    return _mm512_mask_blend_epi16(0xAAAAAAAA, low, high);
}

inline Words doubled_alphas(Pixels pixels) {
    return _mm512_shuffle_epi8(pixels, alpha_shuffle());
}

inline Words multiply_high(Words a, Words b) {
    return _mm512_mulhi_epu16(a, b);
}

inline Ints dot(Words a, Words b) {
    return _mm512_madd_epi16(a, b);
}

}  // namespace
}  // namespace rastile::kernels
