#pragma once
#include <rastile/raster/color.hpp>

#include <xsimd/xsimd.hpp>

#include <cstring>

// The vector types of the SIMD level being compiled, and the operations that xsimd lacks. Each
// level defines those in its own file in `arch/`, and no other kernel file has intrinsics.
//
// Everything that the vector kernels define has internal linkage: the linker must never pick an
// AVX-512 copy of a function for use on an older CPU.

#if !defined(RASTILE_XSIMD_ARCH) || !defined(RASTILE_INTRINSICS)
#error "A SIMD level needs a file in arch/ and a rastile_add_kernels call in raster/CMakeLists.txt"
#endif

namespace rastile::kernels {
namespace {

using Arch = xsimd::RASTILE_XSIMD_ARCH;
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

/// 4 × 4 numbers, row by row.
struct Square {
    Ints parts[16 / lanes];
};

// What every level defines.

/// Loads `count` lanes: fewer than `lanes`, or as many if `has_cheap_masks`. The other lanes are 0,
/// and their memory is not touched.
inline Pixels load_first(const Pixel* from, int count);
inline void store_first(Pixel* to, Pixels pixels, int count);
/// Stores only the opaque pixels. Each must be opaque or fully transparent.
inline void store_opaque(Pixel* to, Pixels pixels);
inline Pixels gather_lanes(const Pixel* from, Ints indices);
inline Square load_square(const std::uint32_t* from, std::ptrdiff_t stride);
/// Reads only the low 4 bits of each index.
inline Ints lookup(const Square& square, Ints indices);
/// `yes` in the lanes where `signs` is negative, and `no` in the rest.
inline Ints if_negative(Ints signs, Ints yes, Ints no);
/// A bit for each lane that is 0.
inline std::uint32_t zero_lanes(Pixels bits);
inline std::uint32_t or_of_lanes(Pixels bits);
inline bool any_set(Pixels bits);
/// The low half of each lane of `low`, beside the high half of each lane of `high`.
inline Words merge_halves(Pixels low, Pixels high);
/// Each pixel's alpha, in both halves of its lane.
inline Words doubled_alphas(Pixels pixels);
inline Words multiply_high(Words a, Words b);
/// The top half of `value` × 257. `value` is at most 65279.
inline Words times_257_high(Words value);
/// In each lane, the product of the low halves plus that of the high halves, as signed numbers.
inline Ints dot(Words a, Words b);
/// These two are correctly rounded.
inline Reals quotient(Reals dividend, Reals divisor);
inline Reals square_root(Reals value);
/// Rounds toward zero. The value must fit.
inline Ints truncate(Reals value);

}  // namespace
}  // namespace rastile::kernels

// A level also sets `has_cheap_masks`, which says that part of a vector is loaded and stored as
// cheaply as all of it. It may opt in to these, by defining the macro and the functions:
//
// RASTILE_PERMUTES_LANES   `vector_gather.hpp`, with `lookup` in a whole vector
// RASTILE_UNPACKS_CELLS    `vector_packed.hpp`, with `lookup` in 8 colours
// RASTILE_UNPACKS_LINES    `vector_packed_lines.hpp`, with `load_halves` and `lookup` in 16 colours
#include RASTILE_INTRINSICS
