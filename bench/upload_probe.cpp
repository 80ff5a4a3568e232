// Preloaded into a program, it counts what that hands to SDL, and prints the totals at its exit.
#include <SDL.h>
#include <dlfcn.h>

#include <cstdio>

namespace {

struct Totals {
    long long pixels = 0;
    long long presents = 0;

    ~Totals() { std::printf("%lld %lld\n", pixels, presents); }
} totals;

template <class Function>
Function* real(const char* name) {
    return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

}  // namespace

int SDL_UpdateTexture(SDL_Texture* texture, const SDL_Rect* rect, const void* pixels, int pitch) {
    SDL_Rect whole{};
    SDL_QueryTexture(texture, nullptr, nullptr, &whole.w, &whole.h);
    const SDL_Rect& part = rect != nullptr ? *rect : whole;
    totals.pixels += static_cast<long long>(part.w) * part.h;
    return real<decltype(SDL_UpdateTexture)>("SDL_UpdateTexture")(texture, rect, pixels, pitch);
}

void SDL_RenderPresent(SDL_Renderer* renderer) {
    ++totals.presents;
    real<decltype(SDL_RenderPresent)>("SDL_RenderPresent")(renderer);
}
