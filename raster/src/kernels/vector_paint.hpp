#pragma once
#include "kernels/vector_blend.hpp"
#include "raster/kernels.hpp"

namespace rastile::kernels {
namespace {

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

/// Replaces each pixel of the target with `combine(source, target)`.
template <class Combine>
void combine_each(const ImageView& target, const Pixel* source, std::ptrdiff_t source_stride,
                  const Combine& combine) {
    // As far as the compiler knows, a store could change the view.
    const auto [width, height] = target.size;
    const std::ptrdiff_t stride = target.stride;
    Pixel* const to = target.pixels;
    for (std::ptrdiff_t y = 0; y < height; ++y) {
        for_each_vector(width, [&](int x, const auto& read, const auto& write) {
            Pixel* const at = to + y * stride + x;
            write(at, combine(read(source + y * source_stride + x), read(at)));
        });
    }
}

/// One function for each mode, so that a call sets up only the constants that it needs.
template <Pixels (*combine)(Pixels, Pixels)>
[[gnu::noinline, gnu::flatten]] void blend_by(const ImageView& target, const Pixel* source,
                                              std::ptrdiff_t source_stride) {
    combine_each(target, source, source_stride, [](Pixels s, Pixels d) { return combine(s, d); });
}

template <BlendMode mode>
Pixels divided(Pixels source, Pixels target) {
    return blended_in_reals(mode, source, target);
}

inline auto blender_for(BlendMode mode) {
    using enum BlendMode;
    switch (mode) {
        case normal: break;
        case add: return &blend_by<added>;
        case subtract: return &blend_by<subtracted>;
        case multiply: return &blend_by<blended<multiply>>;
        case screen: return &blend_by<blended<screen>>;
        case overlay: return &blend_by<blended<overlay>>;
        case darken: return &blend_by<blended<darken>>;
        case lighten: return &blend_by<blended<lighten>>;
        case hard_light: return &blend_by<blended<hard_light>>;
        case difference: return &blend_by<blended<difference>>;
        case exclusion: return &blend_by<blended<exclusion>>;
        case color_dodge: return &blend_by<divided<color_dodge>>;
        case color_burn: return &blend_by<divided<color_burn>>;
        case soft_light: return &blend_by<divided<soft_light>>;
    }
    return &blend_by<over>;
}

/// Colours the source piece by piece on the stack, so that each mode needs only one loop.
[[gnu::noinline, gnu::flatten]] inline void color_and_blend(const ImageView& target,
                                                            const Pixel* source,
                                                            std::ptrdiff_t source_stride,
                                                            const Paint& paint) {
    constexpr int most_pixels = 1024;
    alignas(64) Pixel scratch[most_pixels];
    const TintAndOpacity colored(paint);
    for (int x = 0; x < target.size.width; x += most_pixels) {
        const int width = std::min(target.size.width - x, most_pixels);
        const int stride = (width + lanes - 1) & -lanes;
        const int rows = most_pixels / stride;
        for (int top = 0; top < target.size.height; top += rows) {
            const int height = std::min(target.size.height - top, rows);
            for (int y = 0; y < height; ++y) {
                const Pixel* const from = source + (top + y) * source_stride + x;
                for_each_vector(width, [&](int i, const auto& read, const auto&) {
                    store(&scratch[y * stride + i], colored(read(from + i)));
                });
            }
            blender_for(paint.blend)({target.row(top) + x, {width, height}, target.stride}, scratch,
                                     stride);
        }
    }
}

[[gnu::noinline, gnu::flatten]] inline void color_over(const ImageView& target, const Pixel* source,
                                                       std::ptrdiff_t source_stride,
                                                       const Paint& paint) {
    if (paint.tint == white) {
        const Words opacity(paint.opacity);
        return combine_each(target, source, source_stride, [&](Pixels s, Pixels d) {
            return over(multiplied(s, opacity, opacity), d);
        });
    }
    const TintAndOpacity colored(paint);
    combine_each(target, source, source_stride,
                 [&](Pixels s, Pixels d) { return over(colored(s), d); });
}

[[gnu::flatten]] inline void paint(ImageView target, const Pixel* source,
                                   std::ptrdiff_t source_stride, const Paint& paint) {
    if (paint.tint == white && paint.opacity == 255)
        return blender_for(paint.blend)(target, source, source_stride);
    if (paint.blend == BlendMode::normal) return color_over(target, source, source_stride, paint);
    color_and_blend(target, source, source_stride, paint);
}

}  // namespace
}  // namespace rastile::kernels
