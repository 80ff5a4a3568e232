#include "game/event_track.hpp"

#include <fmt/core.h>

#include <utility>

#include "core/spelling.hpp"
#include "game/stored_file.hpp"

namespace rastile {
namespace {

template <class Items, class Write>
std::string comma_separated(const Items& items, const Write& write) {
    std::string text;
    for (const auto& item : items) text += (text.empty() ? "" : ", ") + write(item);
    return text;
}

std::string control_json(Control control) {
    return json_literal(to_string(control));
}

std::string keystroke_json(const Keystroke& stroke) {
    return stroke.key ? R"({"key": )" + control_json(*stroke.key) + '}' : json_literal(stroke.text);
}

std::string touch_json(const TouchPoint& touch) {
    return fmt::format(R"({{"id": {}, "at": [{}, {}]{}{}}})", touch.id, touch.position.x,
                       touch.position.y, touch.pressed ? R"(, "pressed": true)" : "",
                       touch.released ? R"(, "released": true)" : "");
}

Control control_named(std::string_view name, Json place) {
    const auto control = parse_control(name);
    if (!control) place.fail("bad-replay", "there is no control " + in_quotes(name), "");
    return *control;
}

Keystroke read_keystroke(Json stroke) {
    if (stroke.is(JsonKind::string)) return {std::string(stroke.as_string())};
    stroke.allow_keys({"key"});
    return {.key = control_named(stroke["key"].as_string(), stroke)};
}

TouchPoint read_touch(Json touch) {
    touch.allow_keys({"id", "at", "pressed", "released"});
    return {touch["id"].as_int(), touch["at"].as_point(), touch["pressed"].bool_or(false),
            touch["released"].bool_or(false)};
}

}  // namespace

std::string window_mode_json(WindowMode mode) {
    return fmt::format(R"({{"fullscreen": {}, "scale": {}, "crt": {}}})", mode.fullscreen,
                       mode.scale, mode.crt);
}

WindowMode read_window_mode(Json mode) {
    if (mode) mode.allow_keys({"fullscreen", "scale", "crt"});
    return {mode["fullscreen"].bool_or(false), mode["scale"].int_or(0), mode["crt"].bool_or(false)};
}

std::string EventTrack::changes(const Input& input, bool everything) {
    const Input::Events& now = input.events_;
    state_.expire();
    std::string text;
    if ((everything || input.presses_matter_) && !now.pressed.empty())
        text += R"(, "pressed": [)" + comma_separated(now.pressed, control_json) + ']';
    if (!now.typed.empty())
        text += R"(, "typed": [)" + comma_separated(now.typed, keystroke_json) + ']';
    if (now.composition != state_.composition)
        text += R"(, "composition": )" + json_literal(now.composition);
    if (now.wheel != Point{})
        text += fmt::format(R"(, "wheel": [{}, {}])", now.wheel.x, now.wheel.y);
    if (now.touches != state_.touches)
        text += R"(, "touches": [)" + comma_separated(now.touches, touch_json) + ']';
    if (now.focused != state_.focused) text += fmt::format(R"(, "focused": {})", now.focused);
    if (now.close_requested) text += R"(, "close": true)";
    if ((everything || input.key_names_matter_) && input.key_names_ != key_names_) {
        key_names_ = input.key_names_;
        const auto name_json = [](const auto& pair) {
            return control_json(pair.first) + ": " + json_literal(pair.second);
        };
        text += R"(, "key_names": {)" + comma_separated(key_names_, name_json) + '}';
    }
    state_ = now;
    return text;
}

void EventTrack::read(std::int64_t tick, Json event) {
    if (!events_.empty() && tick < events_.back().tick)
        event.fail("bad-replay", "an event is earlier than the one before it", "");
    Event& added = events_.emplace_back();
    added.tick = tick;
    for (const Json name : event["pressed"].items())
        added.pressed.push_back(control_named(name.as_string(), name));
    for (const Json stroke : event["typed"].items()) added.typed.push_back(read_keystroke(stroke));
    if (const Json wheel = event["wheel"]) added.wheel = wheel.as_point();
    added.close_requested = event["close"].bool_or(false);
    if (const Json text = event["composition"]) added.composition = text.as_string();
    if (const Json touches = event["touches"]) {
        std::vector<TouchPoint>& list = added.touches.emplace();
        for (const Json touch : touches.items()) list.push_back(read_touch(touch));
    }
    if (const Json focused = event["focused"]) added.focused = focused.as_bool();
    if (const Json names = event["key_names"]) {
        KeyNames& all = added.key_names.emplace();
        for (const Json name : names.members())
            all[control_named(name.key(), name)] = name.as_string();
    }
    if (const Json mode = event["window"]) added.window = read_window_mode(mode);
}

void EventTrack::play(std::int64_t tick, Input& input, WindowMode& window) {
    state_.expire();
    for (; played_ < events_.size() && events_[played_].tick <= tick; ++played_) {
        const Event& event = events_[played_];
        state_.pressed.insert(state_.pressed.end(), event.pressed.begin(), event.pressed.end());
        state_.typed.insert(state_.typed.end(), event.typed.begin(), event.typed.end());
        if (event.wheel != Point{}) state_.wheel = event.wheel;
        if (event.close_requested) state_.close_requested = true;
        if (event.composition) state_.composition = *event.composition;
        if (event.touches) state_.touches = *event.touches;
        if (event.focused) state_.focused = *event.focused;
        if (event.key_names) key_names_ = *event.key_names;
        if (event.window) window = *event.window;
    }
    input.events_ = state_;
    input.key_names_ = key_names_;
}

void EventTrack::name_keys_at_start(Input& input) const {
    for (const Event& event : events_) {
        if (event.tick == 0 && event.key_names) input.key_names_ = *event.key_names;
    }
}

}  // namespace rastile
