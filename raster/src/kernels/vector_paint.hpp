#pragma once
#include "kernels/vector_math.hpp"
#include "raster/kernels.hpp"

namespace rastile::kernels {
namespace {

inline Reals choose(xsimd::batch_bool<float, Arch> condition, Reals yes, Reals no) {
    return xsimd::select(condition, yes, no);
}
inline Reals min_of(Reals a, Reals b) {
    return xsimd::min(a, b);
}
inline Reals max_of(Reals a, Reals b) {
    return xsimd::max(a, b);
}

}  // namespace
}  // namespace rastile::kernels

#include "kernels/blend_formulas.hpp"

namespace rastile::kernels {
namespace {

inline Pixels subtracted(Pixels source, Pixels target) {
    const auto from = as<Bytes>(target);
    return as<Pixels>(from - xsimd::min(as<Bytes>(source & Pixels(0x00FFFFFF)), from));
}

inline Pixels blended_by_formula(Pixels source, Pixels target, BlendMode mode) {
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

/// A paint's tint and opacity, spread over vectors.
class TintAndOpacity {
public:
    explicit TintAndOpacity(const Paint& paint)
        : tints_(paint.tint != white),
          fades_(paint.opacity != 255),
          on_white_(paint.tint_rule == TintRule::tiled),
          tint_(premultiply(on_white_ ? Color{paint.tint.r, paint.tint.g, paint.tint.b}
                                      : paint.tint)),
          tint_alpha_(paint.tint.a),
          opacity_(paint.opacity) {}

    Pixels operator()(Pixels pixels) const {
        if (tints_ && on_white_) {
            const Pixels colored = multiplied(over(pixels, Pixels(0xFFFFFFFF)), tint_);
            pixels = multiplied(faded_by_alpha(colored, pixels), tint_alpha_, tint_alpha_);
        } else if (tints_) {
            pixels = multiplied(pixels, tint_);
        }
        return fades_ ? multiplied(pixels, opacity_, opacity_) : pixels;
    }

private:
    bool tints_;
    bool fades_;
    bool on_white_;
    Pixels tint_;
    Words tint_alpha_;
    Words opacity_;
};

[[gnu::flatten]] inline void paint(ImageView target, const Pixel* source,
                                   std::ptrdiff_t source_stride, const Paint& paint) {
    const TintAndOpacity colored(paint);
    const auto blend_all = [&](const auto& blend) {
        for (int y = 0; y < target.size.height; ++y) {
            Pixel* to = target.row(y);
            const Pixel* from = source + y * source_stride;
            for_each_vector(target.size.width, [&](int x, const auto& read, const auto& write) {
                write(to + x, blend(colored(read(from + x)), read(to + x)));
            });
        }
    };
    switch (const BlendMode mode = paint.blend) {
        case BlendMode::normal: return blend_all([](Pixels s, Pixels d) { return over(s, d); });
        case BlendMode::add: return blend_all([](Pixels s, Pixels d) { return added(s, d); });
        case BlendMode::subtract:
            return blend_all([](Pixels s, Pixels d) { return subtracted(s, d); });
        default:
            return blend_all([mode](Pixels s, Pixels d) { return blended_by_formula(s, d, mode); });
    }
}

}  // namespace
}  // namespace rastile::kernels
