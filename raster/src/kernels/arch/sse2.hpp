#pragma once
#include "kernels/arch/four_lanes.hpp"
#include "kernels/arch/x86.hpp"

namespace rastile::kernels {
namespace {

inline std::uint32_t zero_lanes(Pixels bits) {
    return _mm_movemask_ps(_mm_castsi128_ps(bits == Pixels(0)));
}

inline bool any_set(Pixels bits) {
    return zero_lanes(bits) != 0xF;
}

inline std::uint32_t or_of_lanes(Pixels bits) {
    return or_of_four(bits);
}

inline Words multiply_high(Words a, Words b) {
    return _mm_mulhi_epu16(a, b);
}

inline Ints dot(Words a, Words b) {
    return _mm_madd_epi16(a, b);
}

}  // namespace
}  // namespace rastile::kernels
