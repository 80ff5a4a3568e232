#pragma once
#include <rastile/runtime/game/input.hpp>

#include <map>

#include "sdl/handles.hpp"

namespace rastile::sdl {

/// Every controller that is plugged in, now or later. Each goes by its SDL instance id.
class Controllers {
public:
    Controllers();

    void handle(const SDL_Event& event, Input& input);
    void rumble(int pad, double strength, int ticks);

private:
    void add(int device_index, Input& input);

    Subsystem system_;
    std::map<SDL_JoystickID, Handle<SDL_GameController, SDL_GameControllerClose>> pads_;
};

}  // namespace rastile::sdl
