#pragma once
#include <rastile/runtime/game/input.hpp>
#include <rastile/runtime/game/window.hpp>

#include <optional>
#include <string>
#include <vector>

#include "core/json.hpp"

namespace rastile {

[[nodiscard]] std::string window_mode_json(WindowMode mode);
[[nodiscard]] WindowMode read_window_mode(Json mode);

/// The input of a replay that is not a number: typing, touches, key names, the window's mode.
class EventTrack {
public:
    /// The JSON members for what is new in this tick, each after a comma. Without `everything`,
    /// it leaves out what is bulky and the game has not asked for.
    [[nodiscard]] std::string changes(const Input& input, bool everything);

    /// Adds one of a replay's `events`. They must come in the order of their ticks.
    void read(std::int64_t tick, Json event);
    /// Call it for each tick in turn.
    void play(std::int64_t tick, Input& input, WindowMode& window);
    /// For the first stage, which is made before the first tick.
    void name_keys_at_start(Input& input) const;

private:
    using KeyNames = std::map<Control, std::string>;
    /// What is absent stays as it was.
    struct Event {
        std::int64_t tick = 0;
        std::vector<Control> pressed;
        std::vector<Keystroke> typed;
        Point wheel;
        bool close_requested = false;
        std::optional<std::string> composition;
        std::optional<std::vector<TouchPoint>> touches;
        std::optional<bool> focused;
        std::optional<KeyNames> key_names;
        std::optional<WindowMode> window;
    };

    std::vector<Event> events_;
    std::size_t played_ = 0;
    // As of the last tick.
    Input::Events state_;
    KeyNames key_names_;
};

}  // namespace rastile
