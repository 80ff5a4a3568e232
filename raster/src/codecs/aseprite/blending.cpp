#include "codecs/aseprite/blending.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace rastile::aseprite {
namespace {

/// Straight channels, from 0 to 255.
using Rgb = std::array<double, 3>;

Rgb channels_of(Color color) {
    return {color.r * 1.0, color.g * 1.0, color.b * 1.0};
}

double luminosity_of(Rgb color) {
    return 0.3 * color[0] + 0.59 * color[1] + 0.11 * color[2];
}

double saturation_of(Rgb color) {
    return std::ranges::max(color) - std::ranges::min(color);
}

/// A colour that would leave the range is drawn toward grey until it fits.
Rgb with_luminosity(Rgb color, double wanted) {
    const double shift = wanted - luminosity_of(color);
    const double lowest = std::ranges::min(color) + shift;
    const double highest = std::ranges::max(color) + shift;
    double spread = 1;
    if (lowest < 0 && wanted > lowest) spread = wanted / (wanted - lowest);
    if (highest > 255 && highest > wanted) spread = (255 - wanted) / (highest - wanted);
    for (double& channel : color) channel = wanted + (channel + shift - wanted) * spread;
    return color;
}

Rgb with_saturation(Rgb color, double wanted) {
    const double lowest = std::ranges::min(color);
    const double range = saturation_of(color);
    for (double& channel : color) channel = range > 0 ? (channel - lowest) * wanted / range : 0;
    return color;
}

Rgb blended_as_a_whole(Blend blend, Rgb back, Rgb front) {
    const double light = luminosity_of(back);
    switch (blend) {
        case Blend::hue: return with_luminosity(with_saturation(front, saturation_of(back)), light);
        case Blend::saturation:
            return with_luminosity(with_saturation(back, saturation_of(front)), light);
        case Blend::color: return with_luminosity(front, light);
        default: return with_luminosity(back, luminosity_of(front));
    }
}

/// a × b / 255, rounded. `a` can be negative.
int scaled_by(int a, int b) {
    const int product = a * b + 128;
    return (product + (product >> 8)) >> 8;
}

/// a / b, as a share of 255 and at most that.
int share_of(int a, int b) {
    return a == 0 ? 0 : a >= b ? 255 : (a * 255 + b / 2) / b;
}

int soft_light_of(double back, double front) {
    const double lit = back <= 0.25 ? ((16 * back - 12) * back + 4) * back : std::sqrt(back);
    const double reach = front <= 0.5 ? back * (1 - back) : lit - back;
    return snap((back + (2 * front - 1) * reach) * 255 + 0.5);
}

int blended_channel(Blend blend, int back, int front) {
    switch (blend) {
        case Blend::multiply: return scaled_by(back, front);
        case Blend::screen: return back + front - scaled_by(back, front);
        // NOLINTNEXTLINE(readability-suspicious-call-argument): overlay is hard light, reversed.
        case Blend::overlay: return blended_channel(Blend::hard_light, front, back);
        case Blend::darken: return std::min(back, front);
        case Blend::lighten: return std::max(back, front);
        case Blend::color_dodge: return share_of(back, 255 - front);
        case Blend::color_burn: return 255 - share_of(255 - back, front);
        case Blend::hard_light:
            return front < 128 ? blended_channel(Blend::multiply, back, 2 * front)
                               : blended_channel(Blend::screen, back, 2 * front - 255);
        case Blend::soft_light: return soft_light_of(back / 255.0, front / 255.0);
        case Blend::difference: return std::abs(back - front);
        case Blend::exclusion: return back + front - 2 * scaled_by(back, front);
        case Blend::addition: return back + front;
        case Blend::subtract: return back - front;
        case Blend::divide: return share_of(back, front);
        default: return front;
    }
}

template <class Mix>
Color mixed_channels(Color a, Color b, int alpha, const Mix& mix) {
    const auto byte = [](int value) {
        return static_cast<std::uint8_t>(std::clamp(value, 0, 255));
    };
    return {byte(mix(a.r, b.r)), byte(mix(a.g, b.g)), byte(mix(a.b, b.b)), byte(alpha)};
}

/// The colour that `front` would have over an opaque `back`, with its own alpha.
Color blended_color(Blend blend, Color back, Color front) {
    if (!mixes_channels(blend)) {
        return mixed_channels(back, front, front.a,
                              [&](int a, int b) { return blended_channel(blend, a, b); });
    }
    const Rgb mixed = blended_as_a_whole(blend, channels_of(back), channels_of(front));
    const auto cut = [&](std::size_t i) {
        return static_cast<std::uint8_t>(std::clamp(mixed[i] + 1e-9, 0.0, 255.0));
    };
    return {cut(0), cut(1), cut(2), front.a};
}

Color laid_over(Color back, Color front) {
    if (back.a == 0) return front;
    const int alpha = back.a + front.a - scaled_by(back.a, front.a);
    return mixed_channels(back, front, alpha,
                          [&](int a, int b) { return a + (b - a) * front.a / alpha; });
}

/// Both have one alpha.
Color moved_toward(Color from, Color to, int share) {
    return mixed_channels(from, to, from.a,
                          [&](int a, int b) { return a + scaled_by(b - a, share); });
}

}  // namespace

Color blend_pixel(Color back, Color front, std::uint8_t opacity, Blend blend) {
    front.a = static_cast<std::uint8_t>(scaled_by(front.a, opacity));
    const Color normal = laid_over(back, front);
    if (blend == Blend::normal || back.a == 0) return normal;
    const Color blended = laid_over(back, blended_color(blend, back, front));
    return moved_toward(moved_toward(normal, blended, back.a), blended, scaled_by(back.a, front.a));
}

}  // namespace rastile::aseprite
