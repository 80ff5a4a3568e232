#include "codecs/aseprite/blending.hpp"

#include <rastile/raster/painter.hpp>

#include <array>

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

Rgb blended(Blend blend, Rgb back, Rgb front) {
    const double light = luminosity_of(back);
    switch (blend) {
        case Blend::hue: return with_luminosity(with_saturation(front, saturation_of(back)), light);
        case Blend::saturation:
            return with_luminosity(with_saturation(back, saturation_of(front)), light);
        case Blend::color: return with_luminosity(front, light);
        case Blend::luminosity: return with_luminosity(back, luminosity_of(front));
        default: break;
    }
    for (std::size_t i = 0; i < back.size(); ++i) {
        if (blend == Blend::addition) back[i] += front[i];
        if (blend == Blend::subtract) back[i] -= front[i];
        if (blend == Blend::divide) back[i] *= 255 / std::max(front[i], 1.0 / 255);
    }
    return back;
}

/// `front` with the colour that it shows over `back`, ready for plain source-over.
Pixel premixed(Blend blend, Color back, Color front) {
    const Rgb own = channels_of(front);
    const Rgb mixed = blended(blend, channels_of(back), own);
    const auto channel = [&](std::size_t i) {
        const double change = std::clamp(mixed[i], 0.0, 255.0) - own[i];
        return static_cast<std::uint8_t>(snap(own[i] + change * back.a / 255 + 0.5));
    };
    return premultiply({channel(0), channel(1), channel(2), front.a});
}

}  // namespace

void blend_layer(Image& target, Image source, Point corner, std::uint8_t opacity, Blend blend) {
    constexpr std::array painter_modes{
        BlendMode::normal,     BlendMode::multiply,   BlendMode::screen,      BlendMode::overlay,
        BlendMode::darken,     BlendMode::lighten,    BlendMode::color_dodge, BlendMode::color_burn,
        BlendMode::hard_light, BlendMode::soft_light, BlendMode::difference,  BlendMode::exclusion};
    Paint paint{.opacity = opacity};
    if (const auto number = static_cast<std::size_t>(blend); number < painter_modes.size()) {
        paint.blend = painter_modes[number];
    } else {
        const Rect shared = source.bounds().moved(corner).intersected(target.bounds());
        for (int y = shared.y; y < shared.bottom(); ++y) {
            for (int x = shared.x; x < shared.right(); ++x) {
                Pixel& front = source.at(x - corner.x, y - corner.y);
                front = premixed(blend, unpremultiply(target.at(x, y)), unpremultiply(front));
            }
        }
    }
    Painter(target).draw(Sprite(std::move(source)), corner, Flip::none, paint);
}

}  // namespace rastile::aseprite
