#pragma once
#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <string_view>

namespace rastile::codecs {

inline constexpr std::string_view png_signature = "\x89PNG\r\n\x1a\n";

/// The values are PNG's.
enum class RowFilter : std::uint8_t { none, sub, up, average, paeth };

/// Of the three, the nearest to `left + above - corner`. It is all in bytes, so that it vectorises.
[[nodiscard]] inline std::uint8_t paeth_prediction(std::uint8_t left, std::uint8_t above,
                                                   std::uint8_t corner) {
    const auto apart = [](std::uint8_t a, std::uint8_t b) {
        return static_cast<std::uint8_t>(std::max(a, b) - std::min(a, b));
    };
    const std::uint8_t from_left = apart(above, corner);
    const std::uint8_t from_above = apart(left, corner);
    // With both on one side of the corner, its distance is the sum of theirs, and it never wins.
    const bool is_between = (left <= corner) != (above <= corner);
    const auto from_corner =
        static_cast<std::uint8_t>(apart(from_left, from_above) | (is_between ? 0 : 255));
    const std::uint8_t nearer = from_left <= from_above ? left : above;
    return std::min(from_left, from_above) <= from_corner ? nearer : corner;
}

}  // namespace rastile::codecs
