#pragma once
#include <rastile/raster/color.hpp>

#include <xsimd/xsimd.hpp>

#include <cstring>

// The vector types of the instruction set being compiled, and the few operations that xsimd lacks.
// This is the only file with intrinsics. Everything that the vector kernels define has internal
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

/// `count` is less than `lanes`. The other lanes are 0, and their memory is not touched.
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

#endif

// Only where one instruction looks up 8 colours, and where that was measured to pay.
#if defined(__AVX2__) && !defined(__AVX512BW__)
#define RASTILE_UNPACKS 1

/// The 8 pixels of one word of a packed picture. The look-up reads only the low 3 bits of a lane.
inline Pixels unpacked(Pixels colors, const std::uint32_t* word) {
    return _mm256_permutevar8x32_epi32(colors,
                                       _mm256_srlv_epi32(Pixels(*word), lane_numbers() << 2));
}
#else
#define RASTILE_UNPACKS 0
#endif

}  // namespace
}  // namespace rastile::kernels
