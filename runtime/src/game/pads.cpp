// Which controller is whose.
#include <rastile/runtime/game/input.hpp>

#include <algorithm>
#include <utility>

namespace rastile {

PlayerInput* Input::player_with(int pad) {
    const auto found = std::ranges::find(players_, std::optional(pad), &PlayerInput::pad_);
    return found != players_.end() ? &*found : nullptr;
}

void Input::seat(int pad) {
    const Pad& seated = pads_[pad];
    const std::string& model = seated.model;
    const auto claim = [&](const PlayerInput& one) {
        if (one.pad_) return 0;
        return one.last_model_ == model ? 3 : !one.last_model_ ? 2 : 1;
    };
    const auto best = std::ranges::max_element(players_, {}, claim);
    if (best == players_.end() || best->pad_) return;
    best->pad_ = pad;
    best->last_model_ = model;
    for (std::size_t index = 0; index < seated.strengths.size(); ++index) {
        if (seated.strengths[index] > 0)
            best->set_strength(static_cast<Control>(index), seated.strengths[index]);
    }
}

void Input::add_pad(int pad, std::string_view model) {
    if (pads_.try_emplace(pad, Pad{std::string(model)}).second) seat(pad);
}

void Input::remove_pad(int pad) {
    for (auto number = static_cast<int>(Control::pad_south);
         number <= static_cast<int>(Control::right_trigger); ++number) {
        set_pad_control(pad, static_cast<Control>(number), 0);
    }
    if (PlayerInput* const owner = player_with(pad)) owner->pad_.reset();
    pads_.erase(pad);
}

void Input::set_pad_control(int pad, Control control, double travel) {
    const auto found = pads_.find(pad);
    if (found == pads_.end() || control < Control::pad_south || control > Control::right_trigger)
        return;
    const auto index = static_cast<std::size_t>(control);
    auto strength = static_cast<std::uint8_t>(strength_of(control, travel));
    if (std::exchange(found->second.strengths[index], strength) == 0 && strength > 0) {
        coming_.pressed.push_back(control);
        if (player_with(pad) == nullptr) seat(pad);
    }
    if (PlayerInput* const owner = player_with(pad)) owner->set_strength(control, strength);
    for (const auto& other : pads_) strength = std::max(strength, other.second.strengths[index]);
    set_strength(control, strength);
}

void Input::take_rumbles(const std::function<void(int, double, int)>& shake) {
    const auto send = [&](int pad, std::pair<double, int> asked) {
        shake(pad, asked.first > 0 ? std::min(asked.first, 1.0) : 0, std::max(asked.second, 0));
    };
    if (const auto asked = std::exchange(rumble_, {})) {
        for (const auto& pad : pads_) send(pad.first, *asked);
    }
    for (PlayerInput& one : players_) {
        const auto asked = std::exchange(one.rumble_, {});
        if (asked && one.pad_) send(*one.pad_, *asked);
    }
}

}  // namespace rastile
