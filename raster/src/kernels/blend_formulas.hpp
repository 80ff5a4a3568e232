#pragma once
#include <rastile/raster/paint.hpp>

// The blend modes of SVG compositing, on premultiplied channels from 0 to 255.
//
// `Real` is a float, or a vector of them, with `if_at_most`, `min_of`, `max_of`, `quotient` and
// `square_root` declared for it beforehand. IEEE 754 fixes the result of every operation used here,
// so all agree to the bit.

namespace rastile::kernels {
namespace {

template <class Number>
Number hard_light_term(Number s, Number sa, Number d, Number da) {
    return if_at_most(s + s, sa, (s + s) * d, sa * da - Number(2) * (da - d) * (sa - s));
}

template <class Real>
Real soft_light_term(Real s, Real sa, Real d, Real da) {
    const Real m = min_of(quotient(d, max_of(da, Real(1))), Real(1));
    const Real lift = s + s - sa;
    const Real curve = if_at_most(Real(4) * d, da, ((Real(16) * m - Real(12)) * m + Real(3)) * m,
                                  square_root(m) - m);
    return d * sa + lift * if_at_most(lift, Real(0), d * (Real(1) - m), da * curve);
}

/// `blend_term` for the modes that do not divide. Whole numbers will do for these.
template <class Number>
Number polynomial_term(BlendMode mode, Number s, Number sa, Number d, Number da) {
    switch (mode) {
        case BlendMode::multiply: return s * d;
        case BlendMode::screen: return s * da + d * sa - s * d;
        case BlendMode::overlay: return hard_light_term(d, da, s, sa);
        case BlendMode::darken: return min_of(s * da, d * sa);
        case BlendMode::lighten: return max_of(s * da, d * sa);
        case BlendMode::hard_light: return hard_light_term(s, sa, d, da);
        case BlendMode::difference: return max_of(s * da, d * sa) - min_of(s * da, d * sa);
        default: return s * da + d * sa - Number(2) * s * d;
    }
}

/// What source and destination give where both cover the pixel, times 255.
template <class Real>
Real blend_term(BlendMode mode, Real s, Real sa, Real d, Real da) {
    // Dividing by this instead of by 0 saturates the quotient, unless the dividend is 0 too.
    const Real tiny(1.0F / 65536);
    switch (mode) {
        case BlendMode::color_dodge: return sa * min_of(da, quotient(d * sa, max_of(sa - s, tiny)));
        case BlendMode::color_burn:
            return sa * (da - min_of(da, quotient((da - d) * sa, max_of(s, tiny))));
        case BlendMode::soft_light: return soft_light_term(s, sa, d, da);
        default: return polynomial_term(mode, s, sa, d, da);
    }
}

/// A blended colour channel, to be truncated. `alpha` is the result's, which it cannot exceed.
template <class Real>
Real blend_channel(BlendMode mode, Real s, Real sa, Real d, Real da, Real alpha) {
    const Real full(255);
    const Real sum = blend_term(mode, s, sa, d, da) + s * (full - da) + d * (full - sa);
    return min_of(max_of(sum * Real(1.0F / 255) + Real(0.5F), Real(0)), alpha);
}

}  // namespace
}  // namespace rastile::kernels
