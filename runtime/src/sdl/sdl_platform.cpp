#include "runtime/sdl_platform.hpp"

#include <utf8proc.h>

#include <thread>

#include "core/system.hpp"
#include "core/utf8.hpp"
#include "runtime/keys.hpp"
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
        start_video();
        screen_.emplace(frame, options);
        controllers_.emplace();
    }

    void poll(EventSink& sink) override {
        if (!screen_ || !controllers_) return;
        for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
            screen_->handle(event);
            controllers_->handle(event, sink.input());
            handle_keyboard(event, sink);
            handle_pointers(event, *screen_, sink);
            handle_window(event, sink);
        }
    }

    void present(ConstImageView frame, FrameChanges changes) override {
        if (screen_) screen_->present(frame, changes);
    }
    void change_window(const WindowSettings& shown, const WindowSettings& wanted) override {
        if (screen_) screen_->change(shown, wanted);
    }
    WindowMode window_mode() override { return screen_ ? screen_->mode() : WindowMode{}; }
    void set_typing(bool typing) override { typing ? SDL_StartTextInput() : SDL_StopTextInput(); }

    std::string key_name(Control key) override {
        if (!start_video()) return {};
        const SDL_Keycode code = SDL_GetKeyFromScancode(static_cast<SDL_Scancode>(key));
        if (code <= ' ' || (code & SDLK_SCANCODE_MASK) != 0) return {};
        // Keys are labelled in capitals, except for the German sharp s.
        return to_utf8(static_cast<char32_t>(code == 0xDF ? code : utf8proc_toupper(code)));
    }

    void rumble(int pad, double strength, int ticks) override {
        if (controllers_) controllers_->rumble(pad, strength, ticks);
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
    /// Returns whether there is a display.
    bool start_video() {
        if (video_) return video_->started();
        // Or Windows would stretch and blur the window on a HiDPI display.
        SDL_SetHint("SDL_WINDOWS_DPI_SCALING", "1");
        // A window beside the editor should not switch the desktop's effects off.
        SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
        // The system shows an input method's candidates, and gives its whole composition.
        SDL_SetHint("SDL_IME_SHOW_UI", "1");
        SDL_SetHint("SDL_IME_SUPPORT_EXTENDED_TEXT", "1");
        return video_.emplace(SDL_INIT_VIDEO).started();
    }

    static void handle_keyboard(const SDL_Event& event, EventSink& sink) {
        Input& input = sink.input();
        switch (event.type) {
            case SDL_KEYDOWN:
            case SDL_KEYUP:
                if (const auto key = control_of_key(event.key.keysym.scancode)) {
                    const bool down = event.type == SDL_KEYDOWN;
                    if (event.key.repeat == 0) sink.on_control(*key, down ? 1 : 0);
                    if (down && input.typing() && !makes_character(*key)) input.type(*key);
                }
                break;
            case SDL_TEXTINPUT:
                input.set_composition({});
                if (input.typing()) input.type(event.text.text);
                break;
            case SDL_TEXTEDITING: input.set_composition(event.edit.text); break;
#if SDL_VERSION_ATLEAST(2, 0, 22)
            case SDL_TEXTEDITING_EXT:
                input.set_composition(event.editExt.text);
                SDL_free(event.editExt.text);
                break;
#endif
            case SDL_KEYMAPCHANGED: sink.on_layout_change(); break;
            default: break;
        }
    }

    static void handle_pointers(const SDL_Event& event, const sdl::Screen& screen,
                                EventSink& sink) {
        switch (event.type) {
            case SDL_MOUSEMOTION:
                sink.input().set_mouse(screen.to_frame(Point{event.motion.x, event.motion.y}));
                break;
            case SDL_MOUSEBUTTONDOWN:
            case SDL_MOUSEBUTTONUP: handle_click(event.button, screen, sink); break;
            case SDL_MOUSEWHEEL: sink.on_wheel({event.wheel.x, event.wheel.y}); break;
            case SDL_FINGERDOWN:
            case SDL_FINGERMOTION:
            case SDL_FINGERUP:
                // A laptop's touchpad reports fingers too.
                if (SDL_GetTouchDeviceType(event.tfinger.touchId) > SDL_TOUCH_DEVICE_DIRECT) break;
                sink.input().set_touch(
                    static_cast<int>(event.tfinger.fingerId & INT32_MAX),
                    event.type == SDL_FINGERUP ? std::nullopt : screen.to_frame(event.tfinger));
                break;
            default: break;
        }
    }

    static void handle_window(const SDL_Event& event, EventSink& sink) {
        if (event.type == SDL_QUIT) sink.on_close();
        if (event.type != SDL_WINDOWEVENT) return;
        switch (event.window.event) {
            case SDL_WINDOWEVENT_LEAVE: sink.input().set_mouse({}); break;
            case SDL_WINDOWEVENT_FOCUS_LOST: sink.input().set_focused(false); break;
            case SDL_WINDOWEVENT_FOCUS_GAINED: sink.input().set_focused(true); break;
            default: break;
        }
    }

    static void handle_click(const SDL_MouseButtonEvent& click, const sdl::Screen& screen,
                             EventSink& sink) {
        if (click.button < SDL_BUTTON_LEFT || click.button > SDL_BUTTON_RIGHT) return;
        const auto place = screen.to_frame(Point{click.x, click.y});
        sink.input().set_mouse(place);
        const int button = static_cast<int>(Control::mouse_left) + click.button - SDL_BUTTON_LEFT;
        // A press in the bars is outside the game.
        sink.on_control(static_cast<Control>(button), click.state == SDL_PRESSED && place ? 1 : 0);
    }

    std::optional<sdl::Subsystem> video_;
    std::optional<sdl::Screen> screen_;
    std::optional<sdl::Controllers> controllers_;
    sdl::Mixer mixer_;
};

}  // namespace

std::unique_ptr<Platform> make_sdl_platform() {
    return std::make_unique<SdlPlatform>();
}

}  // namespace rastile
