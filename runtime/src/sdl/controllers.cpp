#include "sdl/controllers.hpp"

#include <rastile/runtime/game/timers.hpp>

#include <algorithm>

namespace rastile::sdl {
namespace {

Control control_after(Control control, int steps) {
    return static_cast<Control>(static_cast<int>(control) + steps);
}

Uint32 controllers_by_place() {
    // Otherwise a Nintendo controller's A, which is on the right, would be south.
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0");
    return SDL_INIT_GAMECONTROLLER;
}

/// What tells a controller that comes back from others: its make, and its serial number if any.
std::string model_of(SDL_Joystick* stick) {
    char make[33] = {};
    SDL_JoystickGetGUIDString(SDL_JoystickGetGUID(stick), make, sizeof make);
    const char* const serial = SDL_JoystickGetSerial(stick);
    return std::string(make) + (serial != nullptr ? serial : "");
}

void move_axis(const SDL_ControllerAxisEvent& axis, Input& input) {
    const double travel = std::max(axis.value / double{SDL_JOYSTICK_AXIS_MAX}, -1.0);
    if (axis.axis < SDL_CONTROLLER_AXIS_TRIGGERLEFT) {
        const Control negative = control_after(Control::stick_left, 2 * axis.axis);
        input.set_pad_control(axis.which, negative, -travel);
        input.set_pad_control(axis.which, control_after(negative, 1), travel);
    } else if (axis.axis <= SDL_CONTROLLER_AXIS_TRIGGERRIGHT) {
        const int side = axis.axis - SDL_CONTROLLER_AXIS_TRIGGERLEFT;
        input.set_pad_control(axis.which, control_after(Control::left_trigger, side), travel);
    }
}

}  // namespace

Controllers::Controllers() : system_(controllers_by_place()) {}

void Controllers::add(int device_index, Input& input) {
    SDL_GameController* const device = SDL_GameControllerOpen(device_index);
    if (device == nullptr) return;
    SDL_Joystick* const stick = SDL_GameControllerGetJoystick(device);
    pads_[SDL_JoystickInstanceID(stick)].reset(device);
    input.add_pad(SDL_JoystickInstanceID(stick), model_of(stick));
}

void Controllers::handle(const SDL_Event& event, Input& input) {
    switch (event.type) {
        // Here alone, `which` is a place in the list of devices and not an id.
        case SDL_CONTROLLERDEVICEADDED: add(event.cdevice.which, input); break;
        case SDL_CONTROLLERDEVICEREMOVED:
            input.remove_pad(event.cdevice.which);
            pads_.erase(event.cdevice.which);
            break;
        case SDL_CONTROLLERBUTTONDOWN:
        case SDL_CONTROLLERBUTTONUP:
            if (event.cbutton.button > SDL_CONTROLLER_BUTTON_DPAD_RIGHT) break;
            input.set_pad_control(event.cbutton.which,
                                  control_after(Control::pad_south, event.cbutton.button),
                                  event.cbutton.state == SDL_PRESSED ? 1 : 0);
            break;
        case SDL_CONTROLLERAXISMOTION: move_axis(event.caxis, input); break;
        default: break;
    }
}

void Controllers::rumble(int pad, double strength, int ticks) {
    const auto found = pads_.find(pad);
    if (found == pads_.end()) return;
    // To SDL, a length of 0 is without end.
    const auto speed = static_cast<Uint16>(ticks > 0 ? strength * UINT16_MAX : 0);
    const int length_ms = std::min(ticks, 60 * ticks_per_second) * 1000 / ticks_per_second;
    SDL_GameControllerRumble(found->second.get(), speed, speed, length_ms);
}

}  // namespace rastile::sdl
