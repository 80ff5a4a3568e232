#pragma once
#include <rastile/raster/paint.hpp>

// The blend modes of SVG compositing, on premultiplied channels from 0 to 255.
//
// `Real` is a float, or a vector of them, with `choose`, `least`, `most`, `quotient` and `root`
// declared for it beforehand. IEEE 754 fixes the result of every operation used here, so all agree
// to the bit.

namespace rastile::kernels {
namespace {

template <class Real>
Real hard_light_term(Real s, Real sa, Real d, Real da) {
    return choose(s + s <= sa, (s + s) * d, sa * da - Real(2) * (da - d) * (sa - s));
}

template <class Real>
Real soft_light_term(Real s, Real sa, Real d, Real da) {
    const Real m = least(quotient(d, most(da, Real(1))), Real(1));
    const Real lift = s + s - sa;
    const Real curve =
        choose(Real(4) * d <= da, ((Real(16) * m - Real(12)) * m + Real(3)) * m, root(m) - m);
    return d * sa + lift * choose(lift <= Real(0), d * (Real(1) - m), da * curve);
}

/// What source and destination give where both cover the pixel, times 255.
template <class Real>
Real blend_term(BlendMode mode, Real s, Real sa, Real d, Real da) {
    // Dividing by this instead of by 0 saturates the quotient, unless the dividend is 0 too.
    const Real tiny(1.0F / 65536);
    switch (mode) {
        case BlendMode::multiply: return s * d;
        case BlendMode::screen: return s * da + d * sa - s * d;
        case BlendMode::overlay: return hard_light_term(d, da, s, sa);
        case BlendMode::darken: return least(s * da, d * sa);
        case BlendMode::lighten: return most(s * da, d * sa);
        case BlendMode::color_dodge: return sa * least(da, quotient(d * sa, most(sa - s, tiny)));
        case BlendMode::color_burn:
            return sa * (da - least(da, quotient((da - d) * sa, most(s, tiny))));
        case BlendMode::hard_light: return hard_light_term(s, sa, d, da);
        case BlendMode::soft_light: return soft_light_term(s, sa, d, da);
        case BlendMode::difference: return most(s * da, d * sa) - least(s * da, d * sa);
        default: return s * da + d * sa - Real(2) * s * d;
    }
}

/// A blended colour channel, to be truncated. `alpha` is the result's, which it cannot exceed.
template <class Real>
Real blend_channel(BlendMode mode, Real s, Real sa, Real d, Real da, Real alpha) {
    const Real full(255);
    const Real sum = blend_term(mode, s, sa, d, da) + s * (full - da) + d * (full - sa);
    return least(most(sum * Real(1.0F / 255) + Real(0.5F), Real(0)), alpha);
}

}  // namespace
}  // namespace rastile::kernels
