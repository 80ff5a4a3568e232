#pragma once
#include <rastile/raster/color.hpp>

#include <cstdint>
#include <string_view>

namespace rastile {

/// How an image is blended with what is beneath it. The formulas are those of SVG compositing.
enum class BlendMode : std::uint8_t {
    normal,
    add,
    multiply,
    screen,
    overlay,
    darken,
    lighten,
    color_dodge,
    color_burn,
    hard_light,
    soft_light,
    difference,
    exclusion,
    subtract,  ///< Subtracts the image's colour from the target, keeping the target's alpha.
};

/// The mode's name in Tiled and in scene files, such as `color-dodge`.
[[nodiscard]] std::string_view to_string(BlendMode mode) noexcept;

/// How a tint is applied. The rules differ only on translucent pixels.
enum class TintRule : std::uint8_t {
    multiply,  ///< Multiplies each channel by the tint's.
    tiled,     ///< Like Tiled's layer tint: a translucent pixel is first blended onto white.
};

/// How an image is drawn: the tint is applied first, then the opacity, then the blend mode.
struct Paint {
    Color tint = white;  ///< Its alpha multiplies the opacity.
    std::uint8_t opacity = 255;
    BlendMode blend = BlendMode::normal;
    TintRule tint_rule = TintRule::multiply;

    /// True for ordinary alpha blending, with no tint and full opacity.
    [[nodiscard]] constexpr bool plain() const {
        return tint == white && opacity == 255 && blend == BlendMode::normal;
    }
    [[nodiscard]] constexpr bool invisible() const { return opacity == 0 || tint.a == 0; }
    friend constexpr bool operator==(const Paint&, const Paint&) = default;
};

}  // namespace rastile
