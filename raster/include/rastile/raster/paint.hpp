#pragma once
#include <rastile/raster/color.hpp>

#include <cstdint>
#include <string_view>

namespace rastile {

/// How a picture mixes with what is beneath it. The formulas are those of SVG compositing.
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
    subtract,  ///< Takes the picture's colour from what is beneath, and leaves its alpha.
};

/// What Tiled and scene files call it, such as `color-dodge`.
[[nodiscard]] std::string_view to_string(BlendMode mode) noexcept;

/// The two rules agree on opaque pixels.
enum class TintRule : std::uint8_t {
    multiply,  ///< Each channel times the tint's.
    tiled,     ///< As Tiled tints a layer: a translucent pixel is first laid over white.
};

/// What happens to a picture's pixels on their way to the target: tint, opacity, then blending.
struct Paint {
    Color tint = white;  ///< Its alpha acts as a further opacity.
    std::uint8_t opacity = 255;
    BlendMode blend = BlendMode::normal;
    TintRule tint_rule = TintRule::multiply;

    /// True if pixels are laid over the target just as they are.
    [[nodiscard]] constexpr bool plain() const {
        return tint == white && opacity == 255 && blend == BlendMode::normal;
    }
    [[nodiscard]] constexpr bool invisible() const { return opacity == 0 || tint.a == 0; }
    friend constexpr bool operator==(const Paint&, const Paint&) = default;
};

}  // namespace rastile
