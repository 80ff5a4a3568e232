#pragma once
#include <rastile/core/geometry.hpp>
#include <rastile/runtime/game/control.hpp>

#include <array>
#include <cstdint>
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

/// The same actions for `count` players, each with a controller. The first also has WASD, Space, E
/// and Tab; and the second the arrows, Right Shift, Enter and Backspace.
[[nodiscard]] std::vector<std::vector<Action>> default_players(int count);

/// The state of some actions during one tick, and their bindings. A tap between two ticks counts as
/// held for one tick. Naming an action that is not there throws `unknown-action`.
class ActionSet {
public:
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

    /// The controls that are bound to an action. Valid until it is rebound.
    [[nodiscard]] std::span<const Control> controls(std::string_view action) const;
    [[nodiscard]] bool is_bound(Control control) const;
    /// Replaces an action's controls.
    void rebind(std::string_view action, std::vector<Control> controls);

    /// For a test or a bot: from the next tick, holds an action at `strength`, whatever its
    /// controls do, until it is set to 0.
    void set_action(std::string_view action, double strength);

protected:
    explicit ActionSet(std::vector<Action> actions);

private:
    friend class Input;
    friend class InputTrack;

    static constexpr int full_strength = 255;

    struct State {
        Action action;
        int now = 0;
        int before = 0;
        int live = 0;
        int forced = 0;
        int tapped = 0;       ///< The strength of a press that no tick has shown yet.
        bool let_go = false;  ///< Likewise, a release.
    };

    [[nodiscard]] static int to_steps(double fraction);
    [[nodiscard]] std::size_t index_of(std::string_view action) const;
    void set_strength(Control control, int strength);
    void refresh(State& state);
    void sample_actions();

    std::vector<State> states_;
    std::array<std::uint8_t, 256> strengths_{};  ///< By control.
};

}  // namespace rastile
