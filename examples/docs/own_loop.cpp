#include <rastile/rastile.hpp>

#include <algorithm>
#include <cstdio>
#include <vector>

#define SDL_MAIN_HANDLED
#include <SDL.h>

using namespace rastile;

namespace {

/// Gives the text's colour as the screen shows it.
Pixel run_until_closed() {
    const Size size{320, 180};
    SDL_Init(SDL_INIT_VIDEO);
    SDL_Window* window = SDL_CreateWindow("My loop", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                          640, 360, SDL_WINDOW_RESIZABLE);
    SDL_Renderer* screen = SDL_CreateRenderer(window, -1, SDL_RENDERER_PRESENTVSYNC);
    SDL_Texture* texture = SDL_CreateTexture(screen, SDL_PIXELFORMAT_ARGB8888,
                                             SDL_TEXTUREACCESS_STREAMING, size.width, size.height);
    if (texture == nullptr) throw std::runtime_error(SDL_GetError());
    SDL_RenderSetLogicalSize(screen, size.width, size.height);
    SDL_RenderSetIntegerScale(screen, SDL_TRUE);

    Scene scene;
    scene.add(Text{.value = "Press a key", .position = {8, 8}, .color = Color::rgb(0xFF8000)});
    Renderer renderer;
    Audio audio;
    SoundDevice device(audio);
    const Sound chime("examples/hero/assets/chime.wav");

    for (bool open = true; open;) {
        for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
            if (event.type == SDL_QUIT) open = false;
            if (event.type == SDL_KEYDOWN) audio.play(chime);
        }
        for (const Diagnostic& problem : device.take_problems())
            std::puts(to_string(problem).c_str());

        scene.set_time_ms(SDL_GetTicks());
        renderer.draw(scene, size);
        const ConstImageView frame = renderer.frame();
        for (const Rect part : renderer.repainted()) {
            const SDL_Rect place{part.x, part.y, part.width, part.height};
            SDL_UpdateTexture(texture, &place, &frame.at(part.x, part.y), 4 * size.width);
        }
        SDL_RenderClear(screen);
        SDL_RenderCopy(screen, texture, nullptr, nullptr);
        SDL_RenderPresent(screen);
    }

    SDL_RenderCopy(screen, texture, nullptr, nullptr);
    std::vector<Pixel> shown(std::size_t{640} * 360);
    SDL_RenderReadPixels(screen, nullptr, SDL_PIXELFORMAT_ARGB8888, shown.data(), 4 * 640);
    SDL_DestroyRenderer(screen);
    SDL_DestroyWindow(window);
    return std::ranges::max(shown, {}, [](Pixel pixel) { return pixel & 0xFFFFFF; });
}

}  // namespace

int main() try {
    // A key is pressed, and the window is closed.
    SDL_Init(SDL_INIT_EVENTS);
    for (const Uint32 type : {SDL_KEYDOWN, SDL_QUIT}) {
        SDL_Event event{};
        event.type = type;
        SDL_PushEvent(&event);
    }
    const Pixel color = run_until_closed();
    SDL_Quit();
    return (color & 0xFFFFFF) == 0xFF8000 ? 0 : 1;
} catch (const std::exception& error) {
    std::puts(error.what());
    return 1;
}
