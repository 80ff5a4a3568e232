#pragma once
#include <rastile/raster/color.hpp>

#include <xsimd/xsimd.hpp>

#include <cstring>

// The vector types of the instruction set being compiled, and the few operations that xsimd lacks.
// No other kernel file has intrinsics. Everything that the vector kernels define has internal
// linkage: the linker must never pick an AVX-512 copy of a function for use on an older CPU.

namespace rastile::kernels {
namespace {

#if defined(__AVX512BW__)
using Arch = xsimd::avx512bw;
#elif defined(__AVX2__)
using Arch = xsimd::avx2;
#elif defined(__SSE2__)
using Arch = xsimd::sse2;
#else
using Arch = xsimd::neon64;
#endif

using Pixels = xsimd::batch<std::uint32_t, Arch>;
using Ints = xsimd::batch<std::int32_t, Arch>;
using Words = xsimd::batch<std::uint16_t, Arch>;
using Bytes = xsimd::batch<std::uint8_t, Arch>;
using Reals = xsimd::batch<float, Arch>;

constexpr int lanes = static_cast<int>(Pixels::size);

/// The same bits as another type. xsimd's own cast differs between its versions.
template <class To, class From>
To as(From from) {
    return To(reinterpret_cast<typename To::register_type>(from.data));
}

inline Pixels load(const Pixel* from) {
    return Pixels::load_unaligned(from);
}

inline void store(Pixel* to, Pixels pixels) {
    pixels.store_unaligned(to);
}

/// 0, 1, 2 and so on.
inline Ints lane_numbers() {
    alignas(64) static constexpr std::int32_t numbers[]{0, 1, 2,  3,  4,  5,  6,  7,
                                                        8, 9, 10, 11, 12, 13, 14, 15};
    return Ints::load_aligned(numbers);
}

#if defined(__AVX512BW__)

/// Whether part of a vector can be loaded and stored as cheaply as all of it.
constexpr bool has_cheap_masks = true;

inline __mmask16 first_lanes(int count) {
    return static_cast<__mmask16>((1U << count) - 1);
}

/// `count` is less than `lanes`, or with cheap masks equal.
/// The other lanes are 0, and their memory is not touched.
inline Pixels load_first(const Pixel* from, int count) {
    return _mm512_maskz_loadu_epi32(first_lanes(count), from);
}

inline void store_first(Pixel* to, Pixels pixels, int count) {
    _mm512_mask_storeu_epi32(to, first_lanes(count), pixels);
}

/// `yes` in the lanes where `signs` is negative, and `no` in the rest.
inline Ints if_negative(Ints signs, Ints yes, Ints no) {
    return _mm512_mask_blend_epi32(_mm512_movepi32_mask(signs), no, yes);
}

/// Stores the opaque ones among pixels that are each opaque or clear.
inline void store_opaque(Pixel* to, Pixels pixels) {
    _mm512_mask_storeu_epi32(to, _mm512_movepi32_mask(pixels), pixels);
}

inline Words multiply_high(Words a, Words b) {
    return _mm512_mulhi_epu16(a, b);
}

inline Pixels gathered(const Pixel* from, Ints indices) {
    return _mm512_mask_i32gather_epi32(_mm512_setzero_si512(), 0xFFFF, indices, from, 4);
}

/// A bit for each lane that is 0.
inline std::uint32_t zero_lanes(Pixels bits) {
    return _mm512_testn_epi32_mask(bits, bits);
}

inline std::uint32_t or_of_lanes(Pixels bits) {
    return _mm512_reduce_or_epi32(bits);
}

/// The low half of each lane of `low`, beside the high half of that of `high`.
inline Words halves(Pixels low, Pixels high) {
    return _mm512_mask_blend_epi16(0xAAAAAAAA, low, high);
}

/// In each lane, the product of the low halves plus that of the high ones, as signed numbers.
inline Ints dot(Words a, Words b) {
    return _mm512_madd_epi16(a, b);
}

#else

constexpr bool has_cheap_masks = false;

inline Pixels load_first(const Pixel* from, int count) {
#if defined(__AVX2__)
    return _mm256_maskload_epi32(reinterpret_cast<const int*>(from), lane_numbers() - Ints(count));
#else
    return {count > 0 ? from[0] : 0, count > 1 ? from[1] : 0, count > 2 ? from[2] : 0, 0};
#endif
}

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

inline Ints if_negative(Ints signs, Ints yes, Ints no) {
#if defined(__AVX2__)
    return as<Ints>(Reals(_mm256_blendv_ps(as<Reals>(no), as<Reals>(yes), as<Reals>(signs))));
#else
    return (yes & (signs >> 31)) | (no & ~(signs >> 31));
#endif
}

inline void store_opaque(Pixel* to, Pixels pixels) {
    store(to, as<Pixels>(if_negative(as<Ints>(pixels), as<Ints>(pixels), as<Ints>(load(to)))));
}

inline Words multiply_high(Words a, Words b) {
#if defined(__AVX2__)
    return _mm256_mulhi_epu16(a, b);
#elif defined(__SSE2__)
    return _mm_mulhi_epu16(a, b);
#else
    return vuzp2q_u16(vreinterpretq_u16_u32(vmull_u16(vget_low_u16(a), vget_low_u16(b))),
                      vreinterpretq_u16_u32(vmull_high_u16(a, b)));
#endif
}

inline Pixels gathered(const Pixel* from, Ints indices) {
#if defined(__AVX2__)
    return _mm256_i32gather_epi32(reinterpret_cast<const int*>(from), indices, 4);
#else
    std::int32_t at[lanes];
    indices.store_unaligned(at);
    return {from[at[0]], from[at[1]], from[at[2]], from[at[3]]};
#endif
}

inline std::uint32_t zero_lanes(Pixels bits) {
#if defined(__AVX2__)
    return _mm256_movemask_ps(_mm256_castsi256_ps(bits == Pixels(0)));
#elif defined(__SSE2__)
    return _mm_movemask_ps(_mm_castsi128_ps(bits == Pixels(0)));
#else
    return vaddvq_u32(vandq_u32(vceqzq_u32(bits), Pixels{1U, 2U, 4U, 8U}));
#endif
}

inline std::uint32_t or_of_lanes(Pixels bits) {
#if defined(__SSE2__)
#if defined(__AVX2__)
    __m128i four = _mm_or_si128(_mm256_castsi256_si128(bits), _mm256_extracti128_si256(bits, 1));
#else
    __m128i four = bits;
#endif
    four = _mm_or_si128(four, _mm_shuffle_epi32(four, 0x4E));
    return _mm_cvtsi128_si32(_mm_or_si128(four, _mm_shuffle_epi32(four, 0xB1)));
#else
    const uint32x2_t two = vorr_u32(vget_low_u32(bits), vget_high_u32(bits));
    return vget_lane_u32(two, 0) | vget_lane_u32(two, 1);
#endif
}

inline Words halves(Pixels low, Pixels high) {
#if defined(__AVX2__)
    return _mm256_blend_epi16(low, high, 0xAA);
#else
    return as<Words>((low & Pixels(0xFFFF)) | (high & Pixels(0xFFFF0000)));
#endif
}

inline Ints dot(Words a, Words b) {
#if defined(__AVX2__)
    return _mm256_madd_epi16(a, b);
#elif defined(__SSE2__)
    return _mm_madd_epi16(a, b);
#else
    const int16x8_t first = vreinterpretq_s16_u16(a);
    const int16x8_t second = vreinterpretq_s16_u16(b);
    return vpaddq_s32(vmull_s16(vget_low_s16(first), vget_low_s16(second)),
                      vmull_high_s16(first, second));
#endif
}

#endif

#if defined(__AVX2__)
#define RASTILE_LOOKS_UP 1

/// Reads only the low 3 bits of each index, or 4 with AVX-512.
inline Pixels looked_up(Pixels table, Pixels indices) {
#if defined(__AVX512BW__)
    return _mm512_permutexvar_epi32(indices, table);
#else
    return _mm256_permutevar8x32_epi32(table, indices);
#endif
}

/// A byte to each lane.
inline Pixels load_bytes(const std::uint8_t* from) {
#if defined(__AVX512BW__)
    return _mm512_cvtepu8_epi32(_mm_loadu_si128(reinterpret_cast<const __m128i*>(from)));
#else
    return _mm256_cvtepu8_epi32(_mm_loadl_epi64(reinterpret_cast<const __m128i*>(from)));
#endif
}
#else
#define RASTILE_LOOKS_UP 0
#endif

// AVX2 unpacks tiles cell by cell. AVX-512 goes by cache lines, and borrows AVX2's way where a line
// could hold three cells, or rows begin at different places in theirs.
#if defined(__AVX2__) && !defined(__AVX512BW__)
#define RASTILE_UNPACKS 1
#else
#define RASTILE_UNPACKS 0
#endif
#if defined(__AVX512BW__)
#define RASTILE_UNPACKS_LINES 1

/// Half a vector from each.
inline Pixels load_halves(const Pixel* low, const Pixel* high) {
    const auto half = [](const Pixel* from) {
        return _mm256_loadu_si256(reinterpret_cast<const __m256i*>(from));
    };
    return _mm512_inserti64x4(_mm512_castsi256_si512(half(low)), half(high), 1);
}
#else
#define RASTILE_UNPACKS_LINES 0
#endif

// Exactly rounded. With NEON, xsimd's own `/` and `sqrt` are only estimates.
#if defined(__SSE2__)
inline Reals quotient(Reals dividend, Reals divisor) {
    return dividend / divisor;
}
inline Reals root(Reals value) {
    return xsimd::sqrt(value);
}
#else
inline Reals quotient(Reals dividend, Reals divisor) {
    return vdivq_f32(dividend, divisor);
}
inline Reals root(Reals value) {
    return vsqrtq_f32(value);
}
#endif

/// Each pixel's alpha, in both halves of its lane.
inline Words doubled_alphas(Pixels pixels) {
#if defined(__AVX2__)
    // Byte 3 of the lane and a zero, twice. An index counts within 16 bytes.
    const auto bytes =
        as<Bytes>(as<Pixels>(lane_numbers() & Ints(3)) * Pixels(0x40004) + Pixels(0x80038003));
#if defined(__AVX512BW__)
    return _mm512_shuffle_epi8(pixels, bytes);
#else
    return _mm256_shuffle_epi8(pixels, bytes);
#endif
#else
    const Pixels alpha = pixels >> 24;
    return as<Words>(alpha | (alpha << 16));
#endif
}

/// 4 × 4 numbers, row by row.
struct Square {
    Ints parts[16 / lanes];
};

inline Square load_square(const std::uint32_t* from, std::ptrdiff_t stride) {
#if defined(__AVX2__)
    const auto two_rows = [=](int row) {
        return _mm256_loadu2_m128i(reinterpret_cast<const __m128i*>(from + (row + 1) * stride),
                                   reinterpret_cast<const __m128i*>(from + row * stride));
    };
#if defined(__AVX512BW__)
    return {{_mm512_inserti64x4(_mm512_castsi256_si512(two_rows(0)), two_rows(2), 1)}};
#else
    return {{two_rows(0), two_rows(2)}};
#endif
#else
    const auto row = [=](int index) { return as<Ints>(load(from + index * stride)); };
    return {{row(0), row(1), row(2), row(3)}};
#endif
}

/// Reads only the low 4 bits of each index.
inline Ints looked_up(const Square& square, Ints indices) {
#if defined(__AVX512BW__)
    return _mm512_permutexvar_epi32(indices, square.parts[0]);
#elif defined(__AVX2__)
    return if_negative(indices << 28, _mm256_permutevar8x32_epi32(square.parts[1], indices),
                       _mm256_permutevar8x32_epi32(square.parts[0], indices));
#else
    Pixel numbers[16];
    std::memcpy(numbers, &square, sizeof numbers);
    return as<Ints>(gathered(numbers, indices & Ints(15)));
#endif
}

}  // namespace
}  // namespace rastile::kernels
