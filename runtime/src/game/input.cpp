#include <rastile/core/diagnostic.hpp>
#include <rastile/core/vectors.hpp>
#include <rastile/runtime/game/input.hpp>

#include <cmath>
#include <utility>

#include "core/spelling.hpp"

namespace rastile {
namespace {

constexpr int full_strength = 255;

int strength_steps(double fraction) {
    return fraction > 0 ? static_cast<int>(std::ceil(std::min(fraction, 1.0) * full_strength)) : 0;
}

}  // namespace

std::vector<Action> default_actions() {
    using enum Control;
    return {{"left", {key_left, key_a, pad_left, stick_left}},
            {"right", {key_right, key_d, pad_right, stick_right}},
            {"up", {key_up, key_w, pad_up, stick_up}},
            {"down", {key_down, key_s, pad_down, stick_down}},
            {"jump", {key_space, key_z, pad_south}},
            {"use", {key_enter, key_x, key_e, pad_west}},
            {"menu", {key_p, key_tab, pad_start}}};
}

Input::Input(std::vector<Action> actions, double dead_zone) : dead_zone_(dead_zone) {
    if (!(dead_zone >= 0 && dead_zone < 1)) {
        throw Error("bad-argument", "the dead zone is not from 0 to below 1", "0.3 suits most");
    }
    for (Action& action : actions) {
        const auto same = [&](const State& state) { return state.action.name == action.name; };
        if (action.name.starts_with('@') || std::ranges::any_of(states_, same)) {
            throw Error("bad-argument", "an action cannot be named " + in_quotes(action.name),
                        "give each action a name of its own that does not start with @");
        }
        states_.push_back({std::move(action)});
    }
}

std::size_t Input::index_of(std::string_view action) const {
    for (std::size_t index = 0; index < states_.size(); ++index) {
        if (states_[index].action.name == action) return index;
    }
    std::vector<std::string_view> names;
    names.reserve(states_.size());
    for (const State& state : states_) names.emplace_back(state.action.name);
    throw Error("unknown-action", "the game has no action " + in_quotes(action),
                suggest(action, names));
}

bool Input::held(std::string_view action) const {
    return states_[index_of(action)].now > 0;
}

bool Input::pressed(std::string_view action) const {
    const State& state = states_[index_of(action)];
    return state.now > 0 && state.before == 0;
}

bool Input::released(std::string_view action) const {
    const State& state = states_[index_of(action)];
    return state.now == 0 && state.before > 0;
}

double Input::strength(std::string_view action) const {
    return states_[index_of(action)].now / double{full_strength};
}

double Input::axis(std::string_view negative, std::string_view positive) const {
    return strength(positive) - strength(negative);
}

Vec2 Input::direction() const {
    const Vec2 way{axis("left", "right"), axis("up", "down")};
    const double excess = std::max(1.0, length(way));
    return {way.x / excess, way.y / excess};
}

std::optional<Point> Input::mouse() const {
    mouse_matters_ = true;
    return mouse_;
}

std::optional<Control> Input::pressed_control() const {
    control_matters_ = true;
    return control_;
}

std::span<const Control> Input::controls(std::string_view action) const {
    return states_[index_of(action)].action.controls;
}

bool Input::is_bound(Control control) const {
    return std::ranges::any_of(states_, [&](const State& state) {
        return std::ranges::count(state.action.controls, control) > 0;
    });
}

void Input::rebind(std::string_view action, std::vector<Control> controls) {
    State& state = states_[index_of(action)];
    state.action.controls = std::move(controls);
    refresh(state);
}

void Input::set_control(Control control, double travel) {
    if (to_string(control).empty()) return;
    if (control >= Control::stick_left) travel = (travel - dead_zone_) / (1 - dead_zone_);
    std::uint8_t& strength = strengths_[static_cast<std::size_t>(control)];
    if (strength == 0 && travel > 0) live_control_ = control;
    strength = static_cast<std::uint8_t>(strength_steps(travel));
    for (State& state : states_) refresh(state);
}

void Input::set_mouse(std::optional<Point> position) noexcept {
    const bool inside = position && Rect{0, 0, max_coordinate, max_coordinate}.contains(*position);
    live_mouse_ = inside ? position : std::nullopt;
}

void Input::set_action(std::string_view action, double strength) {
    State& state = states_[index_of(action)];
    state.forced = strength_steps(strength);
    refresh(state);
}

void Input::refresh(State& state) {
    int live = state.forced;
    for (const Control control : state.action.controls) {
        live = std::max<int>(live, strengths_[static_cast<std::size_t>(control)]);
    }
    if (state.live == 0 && live > 0) state.tapped = live;
    if (state.live > 0 && live == 0) state.let_go = true;
    state.live = live;
}

void Input::sample() {
    for (State& state : states_) {
        state.before = state.now;
        if (state.before > 0 && (state.let_go || state.tapped > 0)) {
            state.now = 0;  // A press that came after the release waits for the next tick.
        } else {
            state.now = state.live > 0 ? state.live : state.tapped;
            state.tapped = 0;
        }
        state.let_go = false;
    }
    mouse_ = live_mouse_;
    control_ = std::exchange(live_control_, {});
}

}  // namespace rastile
