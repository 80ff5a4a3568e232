#pragma once
#include <cstdint>
#include <optional>
#include <string_view>

namespace rastile {

/// A key, mouse button or controller input. Keys are physical positions (USB scancodes), named as
/// on a US layout, so W, A, S and D are in the same place on every layout.
///
/// Replays store these numbers, so they never change: a new control goes at the end.
enum class Control : std::uint8_t {
    // clang-format off
    key_a = 4, key_b, key_c, key_d, key_e, key_f, key_g, key_h, key_i, key_j, key_k, key_l, key_m,
    key_n, key_o, key_p, key_q, key_r, key_s, key_t, key_u, key_v, key_w, key_x, key_y, key_z,
    key_1, key_2, key_3, key_4, key_5, key_6, key_7, key_8, key_9, key_0,
    key_enter, key_escape, key_backspace, key_tab, key_space,
    key_minus, key_equals, key_left_bracket, key_right_bracket, key_backslash, key_hash,
    key_semicolon, key_apostrophe, key_grave, key_comma, key_period, key_slash, key_caps_lock,
    key_f1, key_f2, key_f3, key_f4, key_f5, key_f6, key_f7, key_f8, key_f9, key_f10, key_f11,
    key_f12, key_print_screen, key_scroll_lock, key_pause,
    key_insert, key_home, key_page_up, key_delete, key_end, key_page_down,
    key_right, key_left, key_down, key_up,
    key_num_lock, keypad_divide, keypad_multiply, keypad_minus, keypad_plus, keypad_enter,
    keypad_1, keypad_2, keypad_3, keypad_4, keypad_5, keypad_6, keypad_7, keypad_8, keypad_9,
    keypad_0, keypad_period,

    key_left_ctrl, key_left_shift, key_left_alt, key_left_meta,
    key_right_ctrl, key_right_shift, key_right_alt, key_right_meta,

    mouse_left, mouse_middle, mouse_right, wheel_up, wheel_down,

    // The face buttons are named by place: south is A on an Xbox controller.
    pad_south, pad_east, pad_west, pad_north, pad_back, pad_guide, pad_start,
    pad_left_stick, pad_right_stick, pad_left_shoulder, pad_right_shoulder,
    pad_up, pad_down, pad_left, pad_right,

    // These are analogue, and have a dead zone.
    stick_left, stick_right, stick_up, stick_down,
    right_stick_left, right_stick_right, right_stick_up, right_stick_down,
    left_trigger, right_trigger,
    // clang-format on
};

/// A control's name, for showing or saving a binding: "Space", "Left Mouse", "Pad South". Empty for
/// a number that is not a control.
[[nodiscard]] std::string_view to_string(Control control) noexcept;
[[nodiscard]] std::optional<Control> parse_control(std::string_view name) noexcept;

}  // namespace rastile
