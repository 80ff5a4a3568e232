#pragma once
#include <rastile/core/geometry.hpp>
#include <rastile/runtime/game/control.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace rastile {

/// A named input action, such as "jump", and the controls that are bound to it.
struct Action {
    std::string name;
    std::vector<Control> controls;
};

/// `left`, `right`, `up` and `down` (arrows, WASD, pad and stick), `jump` (Space, Z, south),
/// `use` (Enter, X, E, west) and `menu` (P, Tab, Start).
[[nodiscard]] std::vector<Action> default_actions();

inline constexpr double default_dead_zone = 0.3;

/// The state of the player's actions during one tick. A tap between two ticks counts as held for
/// one tick. Naming an action that the game does not have throws `unknown-action`.
class Input {
public:
    /// `dead_zone` is the part of a stick's or trigger's travel that is ignored, from 0 to below 1.
    /// Throws `bad-argument` on any other, and on a name that repeats or starts with `@`.
    explicit Input(std::vector<Action> actions = default_actions(),
                   double dead_zone = default_dead_zone);

    [[nodiscard]] bool held(std::string_view action) const;
    /// True on the first tick that it is held.
    [[nodiscard]] bool pressed(std::string_view action) const;
    /// True on the first tick that it is no longer held.
    [[nodiscard]] bool released(std::string_view action) const;
    /// How far it is pressed: from 0 to 1, in 255 steps. Only sticks and triggers are analogue.
    [[nodiscard]] double strength(std::string_view action) const;
    /// Two opposite actions as one axis, from -1 to 1.
    [[nodiscard]] double axis(std::string_view negative, std::string_view positive) const;
    /// The actions `left`, `right`, `up` and `down` as a vector, whose length is at most 1.
    [[nodiscard]] Vec2 direction() const;

    /// The mouse's position in the frame. Empty while the pointer is outside it.
    [[nodiscard]] std::optional<Point> mouse() const;
    /// Any control that was pressed for this tick, bound or not; for a rebinding screen. It does
    /// not report the window's own keys, such as Escape and F11, unless an action is bound to them.
    [[nodiscard]] std::optional<Control> pressed_control() const;

    /// The controls that are bound to an action. Valid until it is rebound.
    [[nodiscard]] std::span<const Control> controls(std::string_view action) const;
    [[nodiscard]] bool is_bound(Control control) const;
    /// Replaces an action's controls.
    void rebind(std::string_view action, std::vector<Control> controls);

    // These feed input in. The window calls them, and so can a test or a bot. They take effect in
    // the next tick.

    /// `travel` is from 0 (up) to 1 (fully down). A number that is no control is ignored.
    void set_control(Control control, double travel);
    /// A negative position counts as outside the frame.
    void set_mouse(std::optional<Point> position) noexcept;
    /// Holds an action at `strength`, whatever its controls do, until it is set to 0.
    void set_action(std::string_view action, double strength);

    /// Starts a tick with all that was fed since the last one. `Game::step` calls it.
    void sample();

private:
    friend class InputTrack;

    struct State {
        Action action;
        int now = 0;
        int before = 0;
        int live = 0;
        int forced = 0;
        int tapped = 0;       ///< The strength of a press that no tick has shown yet.
        bool let_go = false;  ///< Likewise, a release.
    };

    [[nodiscard]] std::size_t index_of(std::string_view action) const;
    void refresh(State& state);

    std::vector<State> states_;
    double dead_zone_;
    std::array<std::uint8_t, 256> strengths_{};  ///< By control.
    std::optional<Point> mouse_;
    std::optional<Point> live_mouse_;
    std::optional<Control> control_;
    std::optional<Control> live_control_;
    // A replay leaves these two out until the game first asks for them.
    mutable bool mouse_matters_ = false;
    mutable bool control_matters_ = false;
};

}  // namespace rastile
