#include <rastile/runtime/game/control.hpp>

#include <algorithm>

namespace rastile {
namespace {

constexpr auto first_control = static_cast<std::size_t>(Control::key_a);

// clang-format off
constexpr std::string_view control_names[] = {
    "A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "L", "M",
    "N", "O", "P", "Q", "R", "S", "T", "U", "V", "W", "X", "Y", "Z",
    "1", "2", "3", "4", "5", "6", "7", "8", "9", "0",
    "Enter", "Escape", "Backspace", "Tab", "Space",
    "-", "=", "[", "]", "\\", "#", ";", "'", "`", ",", ".", "/", "Caps Lock",
    "F1", "F2", "F3", "F4", "F5", "F6", "F7", "F8", "F9", "F10", "F11", "F12",
    "Print Screen", "Scroll Lock", "Pause",
    "Insert", "Home", "Page Up", "Delete", "End", "Page Down", "Right", "Left", "Down", "Up",
    "Num Lock", "Keypad /", "Keypad *", "Keypad -", "Keypad +", "Keypad Enter",
    "Keypad 1", "Keypad 2", "Keypad 3", "Keypad 4", "Keypad 5", "Keypad 6", "Keypad 7", "Keypad 8",
    "Keypad 9", "Keypad 0", "Keypad .",
    "Left Ctrl", "Left Shift", "Left Alt", "Left Meta",
    "Right Ctrl", "Right Shift", "Right Alt", "Right Meta",
    "Left Mouse", "Middle Mouse", "Right Mouse", "Wheel Up", "Wheel Down",
    "Pad South", "Pad East", "Pad West", "Pad North", "Pad Back", "Pad Guide", "Pad Start",
    "Left Stick", "Right Stick", "Left Shoulder", "Right Shoulder",
    "Pad Up", "Pad Down", "Pad Left", "Pad Right",
    "Stick Left", "Stick Right", "Stick Up", "Stick Down",
    "Right Stick Left", "Right Stick Right", "Right Stick Up", "Right Stick Down",
    "Left Trigger", "Right Trigger",
};
// clang-format on
static_assert(first_control + std::size(control_names) ==
              static_cast<std::size_t>(Control::right_trigger) + 1);

}  // namespace

std::string_view to_string(Control control) noexcept {
    const std::size_t index = static_cast<std::size_t>(control) - first_control;
    return index < std::size(control_names) ? control_names[index] : std::string_view{};
}

std::optional<Control> parse_control(std::string_view name) noexcept {
    const auto* found = std::ranges::find(control_names, name);
    if (found == std::end(control_names)) return {};
    return static_cast<Control>(first_control + (found - std::begin(control_names)));
}

}  // namespace rastile
