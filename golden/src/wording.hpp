#pragma once
#include <rastile/core/geometry.hpp>

#include <string>
#include <string_view>

namespace rastile::golden {

[[nodiscard]] constexpr bool is_control(char c) {
    return static_cast<unsigned char>(c) < 0x20 || c == 0x7F;
}

/// Valid UTF-8 on one line, with control characters spelt out.
[[nodiscard]] std::string printable(std::string_view text);
/// Such as `16 x 16 at (32, 0)`.
[[nodiscard]] std::string describe(Rect rect);

}  // namespace rastile::golden
