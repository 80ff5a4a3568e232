#include <rastile/core/diagnostic.hpp>
#include <rastile/core/vectors.hpp>
#include <rastile/runtime/game/actions.hpp>

#include <cmath>
#include <utility>

#include "core/spelling.hpp"

namespace rastile {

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

std::vector<std::vector<Action>> default_players(int count) {
    using enum Control;
    constexpr Control keys[2][7] = {
        {key_a, key_d, key_w, key_s, key_space, key_e, key_tab},
        {key_left, key_right, key_up, key_down, key_right_shift, key_enter, key_backspace}};
    std::vector<std::vector<Action>> players(std::max(count, 0), default_actions());
    for (std::size_t player = 0; player < players.size(); ++player) {
        for (std::size_t action = 0; action < std::size(keys[0]); ++action) {
            std::vector<Control>& controls = players[player][action].controls;
            std::erase_if(controls, [](Control control) { return control < pad_south; });
            if (player < std::size(keys)) controls.insert(controls.begin(), keys[player][action]);
        }
    }
    return players;
}

ActionSet::ActionSet(std::vector<Action> actions) {
    for (Action& action : actions) {
        const auto same = [&](const State& state) { return state.action.name == action.name; };
        if (action.name.starts_with('@') || std::ranges::any_of(states_, same)) {
            throw Error("bad-argument", "an action cannot be named " + in_quotes(action.name),
                        "give each action a name of its own that does not start with @");
        }
        states_.push_back({std::move(action)});
    }
}

int ActionSet::to_steps(double fraction) {
    return fraction > 0 ? static_cast<int>(std::ceil(std::min(fraction, 1.0) * full_strength)) : 0;
}

std::size_t ActionSet::index_of(std::string_view action) const {
    for (std::size_t index = 0; index < states_.size(); ++index) {
        if (states_[index].action.name == action) return index;
    }
    std::vector<std::string_view> names;
    names.reserve(states_.size());
    for (const State& state : states_) names.emplace_back(state.action.name);
    throw Error("unknown-action", "the game has no action " + in_quotes(action),
                suggest(action, names));
}

bool ActionSet::held(std::string_view action) const {
    return states_[index_of(action)].now > 0;
}

bool ActionSet::pressed(std::string_view action) const {
    const State& state = states_[index_of(action)];
    return state.now > 0 && state.before == 0;
}

bool ActionSet::released(std::string_view action) const {
    const State& state = states_[index_of(action)];
    return state.now == 0 && state.before > 0;
}

double ActionSet::strength(std::string_view action) const {
    return states_[index_of(action)].now / double{full_strength};
}

double ActionSet::axis(std::string_view negative, std::string_view positive) const {
    return strength(positive) - strength(negative);
}

Vec2 ActionSet::direction() const {
    const Vec2 way{axis("left", "right"), axis("up", "down")};
    const double excess = std::max(1.0, length(way));
    return {way.x / excess, way.y / excess};
}

std::span<const Control> ActionSet::controls(std::string_view action) const {
    return states_[index_of(action)].action.controls;
}

bool ActionSet::is_bound(Control control) const {
    return std::ranges::any_of(states_, [&](const State& state) {
        return std::ranges::count(state.action.controls, control) > 0;
    });
}

void ActionSet::rebind(std::string_view action, std::vector<Control> controls) {
    State& state = states_[index_of(action)];
    state.action.controls = std::move(controls);
    refresh(state);
}

void ActionSet::set_strength(Control control, int strength) {
    strengths_[static_cast<std::size_t>(control)] = static_cast<std::uint8_t>(strength);
    for (State& state : states_) refresh(state);
}

void ActionSet::set_action(std::string_view action, double strength) {
    State& state = states_[index_of(action)];
    state.forced = to_steps(strength);
    refresh(state);
}

void ActionSet::refresh(State& state) {
    int live = state.forced;
    for (const Control control : state.action.controls) {
        live = std::max<int>(live, strengths_[static_cast<std::size_t>(control)]);
    }
    if (state.live == 0 && live > 0) state.tapped = live;
    if (state.live > 0 && live == 0) state.let_go = true;
    state.live = live;
}

void ActionSet::sample_actions() {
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
}

}  // namespace rastile
