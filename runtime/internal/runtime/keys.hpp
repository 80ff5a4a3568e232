#pragma once
#include <rastile/runtime/game/control.hpp>

namespace rastile {

/// Whether it is one of the keys that a keyboard layout assigns, and so names.
[[nodiscard]] constexpr bool follows_layout(Control control) {
    using enum Control;
    return (control >= key_a && control <= key_0) || (control >= key_minus && control <= key_slash);
}

[[nodiscard]] constexpr bool makes_character(Control control) {
    using enum Control;
    return follows_layout(control) || control == key_space ||
           (control >= keypad_divide && control <= keypad_period && control != keypad_enter);
}

}  // namespace rastile
