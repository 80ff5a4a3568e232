#pragma once
#include <algorithm>
#include <cstdint>
#include <optional>
#include <string_view>

namespace rastile {

/// A framebuffer pixel: `0xAARRGGBB` with premultiplied alpha and no gamma correction. No channel
/// exceeds the alpha.
using Pixel = std::uint32_t;

/// An RGBA colour with straight (not premultiplied) alpha.
struct Color {
    std::uint8_t r = 0;
    std::uint8_t g = 0;
    std::uint8_t b = 0;
    std::uint8_t a = 255;

    /// From `0xRRGGBB`.
    [[nodiscard]] static constexpr Color rgb(std::uint32_t hex, std::uint8_t alpha = 255) {
        return {static_cast<std::uint8_t>(hex >> 16), static_cast<std::uint8_t>(hex >> 8),
                static_cast<std::uint8_t>(hex), alpha};
    }
    friend constexpr bool operator==(Color, Color) = default;
};

inline constexpr Color white{255, 255, 255, 255};
inline constexpr Color black{0, 0, 0, 255};
inline constexpr Color transparent{0, 0, 0, 0};

/// Parses `#RRGGBB`, or `#AARRGGBB` as Tiled writes it. Returns nothing for any other text.
[[nodiscard]] std::optional<Color> parse_color(std::string_view text) noexcept;

/// a × b / 255, rounded to nearest. All pixel arithmetic multiplies this way.
[[nodiscard]] constexpr std::uint32_t mul255(std::uint32_t a, std::uint32_t b) noexcept {
    return (a * b + 127) / 255;
}

[[nodiscard]] constexpr Pixel premultiply(Color color) noexcept {
    return Pixel{color.a} << 24 | mul255(color.r, color.a) << 16 | mul255(color.g, color.a) << 8 |
           mul255(color.b, color.a);
}

/// Converts a pixel back to straight alpha. All channels are 0 if the alpha is 0.
[[nodiscard]] constexpr Color unpremultiply(Pixel pixel) noexcept {
    const std::uint32_t alpha = pixel >> 24;
    if (alpha == 0) return transparent;
    const auto straight = [&](int shift) {
        const std::uint32_t channel = std::min(pixel >> shift & 255, alpha);
        return static_cast<std::uint8_t>((channel * 255 + alpha / 2) / alpha);
    };
    return {straight(16), straight(8), straight(0), static_cast<std::uint8_t>(alpha)};
}

}  // namespace rastile
