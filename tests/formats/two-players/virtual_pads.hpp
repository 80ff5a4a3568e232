#pragma once
#define SDL_MAIN_HANDLED
#include <SDL.h>

#include <cstdint>

/// Two people with SDL's virtual controllers, which only the game's own process can plug in. The
/// first goes left and the second up. Then the first pulls the plug, comes back and jumps.
inline void play_on_virtual_pads(std::int64_t tick) {
    static SDL_Joystick* first = nullptr;
    static SDL_Joystick* second = nullptr;
    const auto plug_in = [] {
        SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
        return SDL_JoystickOpen(SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                                          SDL_CONTROLLER_AXIS_MAX,
                                                          SDL_CONTROLLER_BUTTON_DPAD_RIGHT + 1, 0));
    };
    // The steps are further apart than the ticks that a slow machine runs between two polls.
    constexpr int ticks_apart = 15;
    if (tick % ticks_apart != 0) return;
    switch (tick / ticks_apart) {
        case 0:
            first = plug_in();
            second = plug_in();
            break;
        case 1:
            SDL_JoystickSetVirtualAxis(first, SDL_CONTROLLER_AXIS_LEFTX, SDL_JOYSTICK_AXIS_MIN);
            SDL_JoystickSetVirtualButton(second, SDL_CONTROLLER_BUTTON_DPAD_UP, 1);
            break;
        case 2:
            SDL_JoystickSetVirtualButton(second, SDL_CONTROLLER_BUTTON_DPAD_UP, 0);
            for (int index = 0; index < SDL_NumJoysticks(); ++index) {
                if (SDL_JoystickGetDeviceInstanceID(index) == SDL_JoystickInstanceID(first))
                    SDL_JoystickDetachVirtual(index);
            }
            break;
        case 3: first = plug_in(); break;
        case 4: SDL_JoystickSetVirtualButton(first, SDL_CONTROLLER_BUTTON_A, 1); break;
        default: break;
    }
}
