#pragma once
#include <array>
#include <map>

#include "runtime/platform.hpp"
#include "sdl/handles.hpp"

namespace rastile::sdl {

/// Every controller that is plugged in, now or later. They act as one.
class Controllers {
public:
    void handle(const SDL_Event& event, EventSink& sink);

private:
    static constexpr int first = static_cast<int>(Control::pad_south);
    static constexpr int count = static_cast<int>(Control::right_trigger) - first + 1;

    struct Pad {
        Handle<SDL_GameController, SDL_GameControllerClose> device;
        std::array<double, count> travels{};
    };

    void set(SDL_JoystickID id, Control control, double travel, EventSink& sink);
    void move_axis(const SDL_ControllerAxisEvent& axis, EventSink& sink);

    Subsystem system_{SDL_INIT_GAMECONTROLLER};
    std::map<SDL_JoystickID, Pad> pads_;
};

}  // namespace rastile::sdl
