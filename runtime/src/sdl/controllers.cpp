#include "sdl/controllers.hpp"

namespace rastile::sdl {
namespace {

Control control_after(Control control, int steps) {
    return static_cast<Control>(static_cast<int>(control) + steps);
}

}  // namespace

void Controllers::set(SDL_JoystickID id, Control control, double travel, EventSink& sink) {
    const int index = static_cast<int>(control) - first;
    const auto pad = pads_.find(id);
    if (pad == pads_.end() || pad->second.travels[index] == travel) return;
    pad->second.travels[index] = travel;
    for (const auto& other : pads_) travel = std::max(travel, other.second.travels[index]);
    sink.on_control(control, travel);
}

void Controllers::move_axis(const SDL_ControllerAxisEvent& axis, EventSink& sink) {
    const double travel = std::max(axis.value / double{SDL_JOYSTICK_AXIS_MAX}, -1.0);
    if (axis.axis < SDL_CONTROLLER_AXIS_TRIGGERLEFT) {
        const Control negative = control_after(Control::stick_left, 2 * axis.axis);
        set(axis.which, negative, std::max(-travel, 0.0), sink);
        set(axis.which, control_after(negative, 1), std::max(travel, 0.0), sink);
    } else if (axis.axis <= SDL_CONTROLLER_AXIS_TRIGGERRIGHT) {
        const int side = axis.axis - SDL_CONTROLLER_AXIS_TRIGGERLEFT;
        set(axis.which, control_after(Control::left_trigger, side), std::max(travel, 0.0), sink);
    }
}

void Controllers::handle(const SDL_Event& event, EventSink& sink) {
    switch (event.type) {
        case SDL_CONTROLLERDEVICEADDED:
            // Here alone, `which` is a place in the list of devices and not an id.
            if (SDL_GameController* device = SDL_GameControllerOpen(event.cdevice.which)) {
                const SDL_JoystickID id =
                    SDL_JoystickInstanceID(SDL_GameControllerGetJoystick(device));
                pads_[id].device.reset(device);
            }
            break;
        case SDL_CONTROLLERDEVICEREMOVED:
            for (int index = 0; index < count; ++index) {
                set(event.cdevice.which, control_after(Control::pad_south, index), 0, sink);
            }
            pads_.erase(event.cdevice.which);
            break;
        case SDL_CONTROLLERBUTTONDOWN:
        case SDL_CONTROLLERBUTTONUP:
            if (event.cbutton.button > SDL_CONTROLLER_BUTTON_DPAD_RIGHT) break;
            set(event.cbutton.which, control_after(Control::pad_south, event.cbutton.button),
                event.cbutton.state == SDL_PRESSED ? 1 : 0, sink);
            break;
        case SDL_CONTROLLERAXISMOTION: move_axis(event.caxis, sink); break;
        default: break;
    }
}

}  // namespace rastile::sdl
