#pragma once
#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <string_view>

namespace rastile::codecs {

inline constexpr std::string_view png_signature = "\x89PNG\r\n\x1a\n";

/// The values are PNG's.
enum class RowFilter : std::uint8_t { none, sub, up, average, paeth };

[[nodiscard]] inline int paeth_prediction(int left, int above, int corner) {
    const int from_left = std::abs(above - corner);
    const int from_above = std::abs(left - corner);
    const int from_corner = std::abs(left + above - 2 * corner);
    const int other = from_above <= from_corner ? above : corner;
    return from_left <= std::min(from_above, from_corner) ? left : other;
}

}  // namespace rastile::codecs
