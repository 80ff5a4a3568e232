#pragma once
#include <wasm_simd128.h>

#include "kernels/arch/four_lanes.hpp"

// xsimd has no WebAssembly target, so it runs on Emscripten's SSE4.1 headers, where most operations
// are one instruction. Those that would be emulated slowly use WebAssembly's own intrinsics.
//
// Packed tiles are not used: looking up 8 colours takes two swizzles for every 4 pixels, which is
// slower than loading the pixels.

namespace rastile::kernels {
namespace {

template <class Vector>
v128_t raw(Vector vector) {
    return reinterpret_cast<v128_t>(vector.data);
}

template <class Vector>
Vector from_raw(v128_t bits) {
    return Vector(reinterpret_cast<typename Vector::register_type>(bits));
}

inline std::uint32_t zero_lanes(Pixels bits) {
    return wasm_i32x4_bitmask(wasm_i32x4_eq(raw(bits), wasm_i32x4_splat(0)));
}

inline bool any_set(Pixels bits) {
    return wasm_v128_any_true(raw(bits));
}

inline std::uint32_t or_of_lanes(Pixels bits) {
    const v128_t two = wasm_v128_or(raw(bits), wasm_i64x2_shuffle(raw(bits), raw(bits), 1, 0));
    return wasm_u32x4_extract_lane(two, 0) | wasm_u32x4_extract_lane(two, 1);
}

inline Words multiply_high(Words a, Words b) {
    return from_raw<Words>(wasm_i16x8_shuffle(wasm_u32x4_extmul_low_u16x8(raw(a), raw(b)),
                                              wasm_u32x4_extmul_high_u16x8(raw(a), raw(b)), 1, 3, 5,
                                              7, 9, 11, 13, 15));
}

/// v × 257 / 65536 is (v + v / 256) / 256, and the fraction of v / 256 cannot carry.
inline Words times_257_high(Words value) {
    return (value + (value >> 8)) >> 8;
}

inline Ints dot(Words a, Words b) {
    return from_raw<Ints>(wasm_i32x4_dot_i16x8(raw(a), raw(b)));
}

inline Reals quotient(Reals dividend, Reals divisor) {
    return from_raw<Reals>(wasm_f32x4_div(raw(dividend), raw(divisor)));
}

inline Reals square_root(Reals value) {
    return from_raw<Reals>(wasm_f32x4_sqrt(raw(value)));
}

inline Ints truncate(Reals value) {
    return from_raw<Ints>(wasm_i32x4_trunc_sat_f32x4(raw(value)));
}

}  // namespace
}  // namespace rastile::kernels
