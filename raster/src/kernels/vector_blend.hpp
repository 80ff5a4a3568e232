#pragma once
#include "kernels/vector_math.hpp"

namespace rastile::kernels {
namespace {

inline Reals if_at_most(Reals a, Reals b, Reals yes, Reals no) {
    return xsimd::select(a <= b, yes, no);
}
/// `a` and `b` are below 2^15.
inline Words if_at_most(Words a, Words b, Words yes, Words no) {
    const Words at_most = ((b - a) >> 15) - Words(1);
    return no ^ ((yes ^ no) & at_most);
}
inline Reals min_of(Reals a, Reals b) {
    return xsimd::min(a, b);
}
inline Words min_of(Words a, Words b) {
    return a - xsimd::ssub(a, b);
}
inline Reals max_of(Reals a, Reals b) {
    return xsimd::max(a, b);
}
inline Words max_of(Words a, Words b) {
    return b + xsimd::ssub(a, b);
}

}  // namespace
}  // namespace rastile::kernels

#include "kernels/blend_formulas.hpp"

namespace rastile::kernels {
namespace {

/// Not inlined, so that the modes that seldom need it share one copy.
[[gnu::noinline, gnu::flatten]] inline Pixels blended_in_reals(BlendMode mode, Pixels source,
                                                               Pixels target) {
    const auto channel = [](Pixels pixels, int shift) {
        return xsimd::to_float(channel_of(pixels, shift));
    };
    Pixels result = over(source, target) & Pixels(0xFF000000);
    const Reals alpha = channel(result, 24);
    for (int shift = 0; shift < 24; shift += 8) {
        const Reals value = blend_channel(mode, channel(source, shift), channel(source, 24),
                                          channel(target, shift), channel(target, 24), alpha);
        result = result | (as<Pixels>(truncate(value)) << shift);
    }
    return result;
}

/// `blend_channel` in 16 bits, for a mode that does not divide, and channels that do not exceed
/// their alphas, `sa` and `da`.
///
/// Its sum is then a whole number, from 0 to the sum for the alpha, so nothing is clamped, and what
/// wraps round on the way wraps back. A 255th of it is at least 1/510 from a half, which is far
/// more than a float's error, so the two round alike.
template <BlendMode mode>
Pixels blended_in_words(Pixels source, Words sa, Pixels target, Words da) {
    const Words full(255);
    const auto blended = [&](Words s, Words d, Words term) {
        return divided_by_255(term + s * (full - da) + d * (full - sa));
    };
    const Words even_s = even_channels(source);
    const Words even_d = even_channels(target);
    const Words odd_s = odd_channels(source);
    const Words odd_d = odd_channels(target);
    Words odd_term = polynomial_term(mode, odd_s, sa, odd_d, da);
    // The other modes' formulas give the alpha too.
    if constexpr (mode == BlendMode::difference || mode == BlendMode::exclusion)
        odd_term = merge_halves(as<Pixels>(odd_term), as<Pixels>(sa * da));
    return as<Pixels>(blended(even_s, even_d, polynomial_term(mode, even_s, sa, even_d, da)) |
                      (blended(odd_s, odd_d, odd_term) << 8));
}

/// Not 0 in the lanes where a channel exceeds the alpha, as it should not.
inline Pixels excess_over_alpha(Pixels pixels) {
    const Words alphas = doubled_alphas(pixels);
    return as<Pixels>(xsimd::ssub(as<Bytes>(pixels), as<Bytes>(alphas | (alphas << 8))));
}

template <BlendMode mode>
Pixels blended(Pixels source, Pixels target) {
    // With both alphas constant, most of a formula folds away.
    if (!any_set(~(source & target) & Pixels(0xFF000000)))
        return blended_in_words<mode>(source, Words(255), target, Words(255));
    if (any_set(excess_over_alpha(source) | excess_over_alpha(target))) [[unlikely]]
        return blended_in_reals(mode, source, target);
    return blended_in_words<mode>(source, doubled_alphas(source), target, doubled_alphas(target));
}

}  // namespace
}  // namespace rastile::kernels
