#pragma once
#include <SDL.h>

#include <memory>

namespace rastile::sdl {

template <auto release>
struct Releaser {
    template <class Thing>
    void operator()(Thing* thing) const noexcept {
        release(thing);
    }
};

template <class Thing, auto release>
using Handle = std::unique_ptr<Thing, Releaser<release>>;

/// Keeps a part of SDL running. SDL counts the users of each.
class Subsystem {
public:
    explicit Subsystem(Uint32 flag) : flag_(SDL_InitSubSystem(flag) == 0 ? flag : 0) {}
    Subsystem(const Subsystem&) = delete;
    Subsystem& operator=(const Subsystem&) = delete;
    ~Subsystem() {
        SDL_QuitSubSystem(flag_);
        if (started() && SDL_WasInit(0) == 0) SDL_Quit();
    }

    [[nodiscard]] bool started() const noexcept { return flag_ != 0; }

private:
    Uint32 flag_;
};

}  // namespace rastile::sdl
