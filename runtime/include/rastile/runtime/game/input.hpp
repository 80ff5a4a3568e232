#pragma once
#include <rastile/runtime/game/actions.hpp>

#include <functional>
#include <map>
#include <optional>
#include <utility>

namespace rastile {

inline constexpr double default_dead_zone = 0.3;

/// A finger on a touch screen.
struct TouchPoint {
    int id = 0;             ///< The same for as long as it is down.
    Point position;         ///< In the frame.
    bool pressed = false;   ///< This is its first tick.
    bool released = false;  ///< This is its last tick. A quick tap is both.

    friend bool operator==(const TouchPoint&, const TouchPoint&) = default;
};

/// Something that was typed: either some text, or a key that makes none, such as Backspace.
struct Keystroke {
    std::string text;  ///< UTF-8.
    std::optional<Control> key;

    friend bool operator==(const Keystroke&, const Keystroke&) = default;
};

/// One of several players: their own actions, on their keys and on their controller.
class PlayerInput : public ActionSet {
public:
    /// Whether a controller is theirs in this tick.
    [[nodiscard]] bool has_pad() const noexcept { return has_pad_; }
    /// Shakes their controller, at a strength from 0 to 1. It replaces an earlier rumble.
    void rumble(double strength, int ticks) noexcept { rumble_ = {strength, ticks}; }

private:
    friend class Input;
    friend class InputTrack;

    explicit PlayerInput(std::vector<Action> actions) : ActionSet(std::move(actions)) {}

    bool has_pad_ = false;
    std::optional<int> pad_;
    std::optional<std::string> last_model_;  ///< Of the controller that was theirs last.
    std::optional<std::pair<double, int>> rumble_;
};

/// All the input of one tick. Its own actions follow the whole keyboard and every controller, which
/// suits one player, and menus. A span or a reference that it gives is valid until the next tick.
class Input : public ActionSet {
public:
    /// `dead_zone` is the part of a stick's or trigger's travel that is ignored, from 0 to below 1.
    /// Throws `bad-argument` on any other, and on a name that repeats or starts with `@`.
    explicit Input(std::vector<Action> actions = default_actions(),
                   double dead_zone = default_dead_zone,
                   const std::vector<std::vector<Action>>& players = {});

    /// One of `GameOptions::players`, from 0; valid for good. Throws `bad-argument` for any other.
    [[nodiscard]] PlayerInput& player(int index);
    [[nodiscard]] const PlayerInput& player(int index) const;
    [[nodiscard]] int player_count() const noexcept { return static_cast<int>(players_.size()); }
    /// Whether any action has this control, the players' included.
    [[nodiscard]] bool is_bound(Control control) const;
    /// Shakes every controller, at a strength from 0 to 1.
    void rumble(double strength, int ticks) noexcept { rumble_ = {strength, ticks}; }

    /// The mouse's position in the frame. Empty while the pointer is outside it.
    [[nodiscard]] std::optional<Point> mouse() const;
    /// The notches that the wheel turned in this tick: y is away from the user, and x to the right.
    [[nodiscard]] Point wheel() const noexcept { return events_.wheel; }
    /// The fingers on the frame, from the oldest.
    [[nodiscard]] std::span<const TouchPoint> touches() const noexcept { return events_.touches; }

    /// Every control that was pressed for this tick, bound or not, in order. It lacks the window's
    /// own keys, such as Escape and F11, unless an action is bound to them.
    [[nodiscard]] std::span<const Control> pressed_controls() const;
    /// The last of those; for a rebinding screen.
    [[nodiscard]] std::optional<Control> pressed_control() const;
    /// A control's name as the player's keyboard layout has it: `key_w` is "Z" on a French one.
    [[nodiscard]] std::string name_of(Control control) const;

    /// Turns text input, and the system's input method, on or off. While it is on, keys that make
    /// characters press no action.
    void set_typing(bool typing) noexcept { typing_ = typing; }
    [[nodiscard]] bool typing() const noexcept { return typing_; }
    /// What was typed for this tick, in order. Keys repeat while they are held.
    [[nodiscard]] std::span<const Keystroke> typed() const noexcept { return events_.typed; }
    /// Applies `typed` to the end of a line: text is added, up to `longest` code points, and
    /// Backspace removes one. Returns true, and stops, at Enter.
    bool edit_line(std::string& line, std::size_t longest = SIZE_MAX) const;
    /// The text that an input method is still composing. Show it after the line.
    [[nodiscard]] const std::string& composition() const noexcept { return events_.composition; }

    /// False while another window has the keyboard, and for at least one tick after it took it.
    [[nodiscard]] bool focused() const noexcept { return events_.focused; }
    /// True for one tick when the player asks to close the window: see `WindowSettings`.
    [[nodiscard]] bool close_requested() const noexcept { return events_.close_requested; }

    // These feed input in. The window calls them, and so can a test or a bot. They take effect in
    // the next tick.

    /// `travel` is from 0 (up) to 1 (fully down). A number that is no control is ignored.
    void set_control(Control control, double travel);
    /// A negative position counts as outside the frame.
    void set_mouse(std::optional<Point> position) noexcept;
    void turn_wheel(Point notches) noexcept;
    /// Puts a finger down or moves it; or, with no position, lifts it.
    void set_touch(int id, std::optional<Point> position);
    /// Control characters and invalid UTF-8 are dropped.
    void type(std::string_view text);
    void type(Control key);
    void set_composition(std::string_view text);
    /// An empty name stands for that of the US layout. It takes effect at once.
    void set_key_name(Control key, std::string_view name);
    void set_focused(bool focused) noexcept;
    void request_close() noexcept { coming_.close_requested = true; }

    /// Plugs in a controller, under any number that no other has. It goes to a player who lacks
    /// one: to the one who last had this `model`, or else to one who never had any, or the first.
    void add_pad(int pad, std::string_view model = {});
    void remove_pad(int pad);
    /// A controller that is nobody's goes, when it is pressed, to a player who has lost theirs.
    void set_pad_control(int pad, Control control, double travel);
    /// Calls `shake(pad, strength, ticks)` for each rumble that was asked for since the last call.
    void take_rumbles(const std::function<void(int, double, int)>& shake);

    /// Starts a tick with all that was fed since the last one. `Game::step` calls it.
    void sample();

private:
    friend class InputTrack;
    friend class EventTrack;

    /// What a tick has besides actions and the mouse's position.
    struct Events {
        std::vector<Control> pressed;
        std::vector<Keystroke> typed;
        std::string composition;
        Point wheel;
        std::vector<TouchPoint> touches;
        bool focused = true;
        bool close_requested = false;

        /// Drops what lasts for one tick only.
        void expire();
    };
    struct Pad {
        std::string model;
        std::array<std::uint8_t, 256> strengths{};
    };

    [[nodiscard]] int strength_of(Control control, double travel) const;
    [[nodiscard]] PlayerInput* player_with(int pad);
    void seat(int pad);

    double dead_zone_;
    std::vector<PlayerInput> players_;
    std::map<int, Pad> pads_;
    std::optional<std::pair<double, int>> rumble_;
    std::map<Control, std::string> key_names_;  ///< Those that are not as in the US layout.
    bool typing_ = false;
    bool lost_focus_ = false;
    Events events_;
    Events coming_;
    std::optional<Point> mouse_;
    std::optional<Point> live_mouse_;
    std::optional<Control> control_;
    // A replay leaves these out until the game first asks for them.
    mutable bool mouse_matters_ = false;
    mutable bool control_matters_ = false;
    mutable bool presses_matter_ = false;
    mutable bool key_names_matter_ = false;
};

}  // namespace rastile
