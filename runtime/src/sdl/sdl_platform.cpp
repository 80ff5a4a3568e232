#include "runtime/sdl_platform.hpp"

#include <thread>

#include "core/system.hpp"
#include "sdl/controllers.hpp"
#include "sdl/mixer.hpp"
#include "sdl/screen.hpp"

namespace rastile {
namespace {

/// SDL's scancodes are USB's numbers too.
std::optional<Control> control_of_key(int scancode) {
    if (scancode >= SDL_SCANCODE_A && scancode <= SDL_SCANCODE_KP_PERIOD) {
        return static_cast<Control>(scancode);
    }
    if (scancode < SDL_SCANCODE_LCTRL || scancode > SDL_SCANCODE_RGUI) return {};
    return static_cast<Control>(static_cast<int>(Control::key_left_ctrl) + scancode -
                                SDL_SCANCODE_LCTRL);
}

class SdlPlatform final : public Platform {
public:
    void open(Size frame, const WindowOptions& options) override {
        // Or Windows would stretch and blur the window on a HiDPI display.
        SDL_SetHint("SDL_WINDOWS_DPI_SCALING", "1");
        // A window beside the editor should not switch the desktop's effects off.
        SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
        screen_.emplace(frame, options);
        controllers_.emplace();
    }

    void poll(EventSink& sink) override {
        if (!screen_ || !controllers_) return;
        for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
            screen_->handle(event);
            controllers_->handle(event, sink);
            handle_keys_and_mouse(event, *screen_, sink);
        }
    }

    void present(ConstImageView frame, FrameChanges changes) override {
        if (screen_) screen_->present(frame, changes);
    }
    void toggle_fullscreen() override {
        if (screen_) screen_->toggle_fullscreen();
    }
    void toggle_crt() override {
        if (screen_) screen_->toggle_crt();
    }
    Speaker& speaker() override { return mixer_; }

#ifdef _WIN32
    void show_fatal_error(const std::string& title, const std::string& message) override {
        if (system::is_terminal(stderr)) return;
        screen_.reset();  // A full-screen window would hide the box.
        SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, title.c_str(), message.c_str(), nullptr);
    }
#endif

    std::chrono::nanoseconds now() override {
        return std::chrono::steady_clock::now().time_since_epoch();
    }
    void run_loop(
        const std::function<std::optional<std::chrono::nanoseconds>()>& iterate) override {
        while (const auto due = iterate()) std::this_thread::sleep_for(*due - now());
    }

private:
    static void handle_keys_and_mouse(const SDL_Event& event, const sdl::Screen& screen,
                                      EventSink& sink) {
        switch (event.type) {
            case SDL_QUIT: sink.on_close(); break;
            case SDL_KEYDOWN:
            case SDL_KEYUP:
                if (const auto key = control_of_key(event.key.keysym.scancode);
                    key && event.key.repeat == 0) {
                    sink.on_control(*key, event.type == SDL_KEYDOWN ? 1 : 0);
                }
                break;
            case SDL_MOUSEMOTION:
                sink.on_mouse(screen.to_frame({event.motion.x, event.motion.y}));
                break;
            case SDL_MOUSEBUTTONDOWN:
            case SDL_MOUSEBUTTONUP: handle_click(event.button, screen, sink); break;
            case SDL_MOUSEWHEEL:
                if (event.wheel.y != 0) {
                    const Control way = event.wheel.y > 0 ? Control::wheel_up : Control::wheel_down;
                    sink.on_control(way, 1);
                    sink.on_control(way, 0);
                }
                break;
            case SDL_WINDOWEVENT:
                if (event.window.event == SDL_WINDOWEVENT_LEAVE) sink.on_mouse({});
                break;
            default: break;
        }
    }

    static void handle_click(const SDL_MouseButtonEvent& click, const sdl::Screen& screen,
                             EventSink& sink) {
        if (click.button < SDL_BUTTON_LEFT || click.button > SDL_BUTTON_RIGHT) return;
        const auto place = screen.to_frame({click.x, click.y});
        sink.on_mouse(place);
        const int button = static_cast<int>(Control::mouse_left) + click.button - SDL_BUTTON_LEFT;
        // A press in the bars is outside the game.
        sink.on_control(static_cast<Control>(button), click.state == SDL_PRESSED && place ? 1 : 0);
    }

    std::optional<sdl::Screen> screen_;
    std::optional<sdl::Controllers> controllers_;
    sdl::Mixer mixer_;
};

}  // namespace

std::unique_ptr<Platform> make_sdl_platform() {
    return std::make_unique<SdlPlatform>();
}

}  // namespace rastile
