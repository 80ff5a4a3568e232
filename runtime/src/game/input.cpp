#include <rastile/core/diagnostic.hpp>
#include <rastile/runtime/game/input.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/utf8.hpp"
#include "runtime/keys.hpp"

namespace rastile {
namespace {

std::string printable_part(std::string_view text) {
    std::string kept;
    while (!text.empty()) {
        const char32_t character = take_character(text);
        const bool is_control = character < U' ' || (character >= 0x7F && character < 0xA0);
        if (!is_control && character != not_a_character) kept += to_utf8(character);
    }
    return kept;
}

bool starts_character(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0) != 0x80;
}

bool is_in_a_frame(std::optional<Point> position) {
    return position && Rect{0, 0, max_coordinate, max_coordinate}.contains(*position);
}

}  // namespace

Input::Input(std::vector<Action> actions, double dead_zone,
             const std::vector<std::vector<Action>>& players)
    : ActionSet(std::move(actions)), dead_zone_(dead_zone) {
    if (!(dead_zone >= 0 && dead_zone < 1)) {
        throw Error("bad-argument", "the dead zone is not from 0 to below 1", "0.3 suits most");
    }
    for (const std::vector<Action>& theirs : players) players_.push_back(PlayerInput(theirs));
}

const PlayerInput& Input::player(int index) const {
    if (index < 0 || index >= player_count()) {
        throw Error("bad-argument",
                    fmt::format("there is no player {}, of {}", index, player_count()),
                    "count from 0, and set GameOptions::players, such as to default_players(2)");
    }
    return players_[index];
}

PlayerInput& Input::player(int index) {
    (void)std::as_const(*this).player(index);
    return players_[index];
}

bool Input::is_bound(Control control) const {
    const auto binds = [control](const ActionSet& actions) { return actions.is_bound(control); };
    return binds(*this) || std::ranges::any_of(players_, binds);
}

std::optional<Point> Input::mouse() const {
    mouse_matters_ = true;
    return mouse_;
}

std::span<const Control> Input::pressed_controls() const {
    presses_matter_ = true;
    return events_.pressed;
}

std::optional<Control> Input::pressed_control() const {
    control_matters_ = true;
    return control_;
}

std::string Input::name_of(Control control) const {
    key_names_matter_ = true;
    const auto found = key_names_.find(control);
    return found != key_names_.end() ? found->second : std::string(to_string(control));
}

bool Input::edit_line(std::string& line, std::size_t longest) const {
    for (const Keystroke& stroke : events_.typed) {
        if (stroke.key == Control::key_enter || stroke.key == Control::keypad_enter) return true;
        if (stroke.key == Control::key_backspace) {
            while (line.size() > 1 && !starts_character(line.back())) line.pop_back();
            if (!line.empty()) line.pop_back();
        }
        auto length = static_cast<std::size_t>(std::ranges::count_if(line, starts_character));
        for (std::string_view left = stroke.text; !left.empty() && length < longest; ++length) {
            line += to_utf8(take_character(left));
        }
    }
    return false;
}

int Input::strength_of(Control control, double travel) const {
    return to_steps(control >= Control::stick_left ? (travel - dead_zone_) / (1 - dead_zone_)
                                                   : travel);
}

void Input::set_control(Control control, double travel) {
    if (to_string(control).empty()) return;
    const int strength = strength_of(control, travel);
    if (strength > 0 && strengths_[static_cast<std::size_t>(control)] == 0) {
        coming_.pressed.push_back(control);
    }
    if (strength > 0 && typing_ && makes_character(control)) return;
    set_strength(control, strength);
    if (control >= Control::pad_south) return;
    for (PlayerInput& one : players_) one.set_strength(control, strength);
}

void Input::set_mouse(std::optional<Point> position) noexcept {
    live_mouse_ = is_in_a_frame(position) ? position : std::nullopt;
}

void Input::turn_wheel(Point notches) noexcept {
    coming_.wheel = snap(to_vec2(coming_.wheel) + to_vec2(notches));
}

void Input::set_touch(int id, std::optional<Point> position) {
    const auto is_it = [id](const TouchPoint& touch) { return touch.id == id && !touch.released; };
    const auto found = std::ranges::find_if(coming_.touches, is_it);
    const bool is_known = found != coming_.touches.end();
    if (!position || !is_in_a_frame(position)) {
        if (is_known) found->released = true;
    } else if (is_known) {
        found->position = *position;
    } else {
        coming_.touches.push_back({.id = id, .position = *position, .pressed = true});
    }
}

void Input::type(std::string_view text) {
    std::string kept = printable_part(text);
    if (!kept.empty()) coming_.typed.push_back({std::move(kept)});
}

void Input::type(Control key) {
    if (!to_string(key).empty()) coming_.typed.push_back({.key = key});
}

void Input::set_composition(std::string_view text) {
    coming_.composition = printable_part(text);
}

void Input::set_key_name(Control key, std::string_view name) {
    key_names_.erase(key);
    const std::string kept = printable_part(name);
    if (!kept.empty() && !to_string(key).empty() && kept != to_string(key)) key_names_[key] = kept;
}

void Input::set_focused(bool focused) noexcept {
    coming_.focused = focused;
    lost_focus_ = lost_focus_ || !focused;
}

void Input::Events::expire() {
    pressed.clear();
    typed.clear();
    wheel = {};
    std::erase_if(touches, [](const TouchPoint& touch) { return touch.released; });
    for (TouchPoint& touch : touches) touch.pressed = false;
    close_requested = false;
}

void Input::sample() {
    sample_actions();
    for (PlayerInput& one : players_) {
        one.sample_actions();
        one.has_pad_ = one.pad_.has_value();
    }
    mouse_ = live_mouse_;
    if (!typing_) coming_.composition.clear();
    events_ = coming_;
    coming_.expire();
    if (std::exchange(lost_focus_, false)) events_.focused = false;
    control_ = events_.pressed.empty() ? std::nullopt : std::optional(events_.pressed.back());
}

}  // namespace rastile
