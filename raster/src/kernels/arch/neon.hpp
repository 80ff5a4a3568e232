#pragma once
#include "kernels/arch/four_lanes.hpp"

namespace rastile::kernels {
namespace {

inline std::uint32_t zero_lanes(Pixels bits) {
    return vaddvq_u32(vandq_u32(vceqzq_u32(bits), Pixels{1U, 2U, 4U, 8U}));
}

inline bool any_set(Pixels bits) {
    return vmaxvq_u32(bits) != 0;
}

inline std::uint32_t or_of_lanes(Pixels bits) {
    const uint32x2_t two = vorr_u32(vget_low_u32(bits), vget_high_u32(bits));
    return vget_lane_u32(two, 0) | vget_lane_u32(two, 1);
}

inline Words multiply_high(Words a, Words b) {
    return vuzp2q_u16(vreinterpretq_u16_u32(vmull_u16(vget_low_u16(a), vget_low_u16(b))),
                      vreinterpretq_u16_u32(vmull_high_u16(a, b)));
}

inline Words times_257_high(Words value) {
    return multiply_high(value, Words(257));
}

inline Ints dot(Words a, Words b) {
    const int16x8_t first = vreinterpretq_s16_u16(a);
    const int16x8_t second = vreinterpretq_s16_u16(b);
    return vpaddq_s32(vmull_s16(vget_low_s16(first), vget_low_s16(second)),
                      vmull_high_s16(first, second));
}

// With NEON, xsimd's own `/` and `sqrt` are only estimates.
inline Reals quotient(Reals dividend, Reals divisor) {
    return vdivq_f32(dividend, divisor);
}

inline Reals square_root(Reals value) {
    return vsqrtq_f32(value);
}

inline Ints truncate(Reals value) {
    return xsimd::to_int(value);
}

}  // namespace
}  // namespace rastile::kernels
