#pragma once
#include <array>
#include <string_view>

namespace rastile {

/// In `BlendMode`'s order.
inline constexpr std::array<std::string_view, 14> blend_mode_names{
    "normal",      "add",        "multiply",   "screen",     "overlay",    "darken",    "lighten",
    "color-dodge", "color-burn", "hard-light", "soft-light", "difference", "exclusion", "subtract"};

}  // namespace rastile
