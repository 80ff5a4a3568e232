// The platform of a game in a browser. SDL mixes the sound and reads the controllers. The page
// (`runtime/web/`) has the canvas, the keyboard and the touch screen, and drives the loop.
#include <emscripten.h>

#include <fmt/ranges.h>

#include <rastile/runtime/game/timers.hpp>

#include <array>
#include <utility>

#include "core/utf8.hpp"
#include "runtime/crt.hpp"
#include "runtime/sdl_platform.hpp"
#include "sdl/controllers.hpp"
#include "sdl/mixer.hpp"

// clang-format off
EM_JS_DEPS(page, "$UTF8ToString")
EM_JS(void, page_open, (const char* title, const char* actions),
      { Module.page.open(UTF8ToString(title), UTF8ToString(actions)); })
EM_JS(bool, page_next_event, (int* event), { return Module.page.input.nextEvent(HEAP32, event >> 2); })
EM_JS(int, page_fit, (int width, int height), { return Module.page.screen.fit(width, height); })
EM_JS(bool, page_set_canvas, (int width, int height), { return Module.page.screen.setCanvas(width, height); })
EM_JS(void, page_upload, (const void* pixels, int stride, int x, int y, int width, int height),
      { Module.page.screen.upload(HEAPU32, pixels >> 2, stride, x, y, width, height); })
EM_JS(void, page_scroll, (int x, int y), { Module.page.screen.scroll(x, y); })
EM_JS(bool, page_is_fullscreen, (), { return Module.page.isFullscreen(); })
EM_JS(void, page_set_fullscreen, (bool wanted), { Module.page.setFullscreen(Boolean(wanted)); })
EM_JS(void, page_set_scale, (int scale), { Module.page.screen.chosenScale = scale; })
EM_JS(void, page_set_title, (const char* title), { document.title = UTF8ToString(title); })
EM_JS(void, page_set_icon, (const void* rgba, int width, int height),
      { Module.page.setIcon(GameScreen.toUrl(HEAPU8, rgba, width, height)); })
EM_JS(void, page_set_cursor, (bool shown, const void* rgba, int width, int height, int x, int y),
      { Module.page.screen.setCursor(shown, GameScreen.toUrl(HEAPU8, rgba, width, height), x, y); })
EM_JS(void, page_set_typing, (bool typing), { Module.page.input.typing.set(Boolean(typing)); })
EM_JS(int, page_key_name, (int key), { return Module.page.input.keyName(key); })
EM_JS(void, page_rumble, (const char* name, int twin, double strength, int ms),
      { Module.page.input.rumble(UTF8ToString(name), twin, strength, ms); })
EM_JS(void, page_show_error, (const char* message), { Module.page.fail(UTF8ToString(message)); })
EM_JS(double, page_time_ms, (), { return Module.page.timeMs(); })
EM_JS(void, page_run_loop, (const void* loop), { Module.page.runLoop(loop); })
// clang-format on

namespace rastile {
namespace {

using Iterate = std::function<std::optional<std::chrono::nanoseconds>()>;

/// As in `runtime/web/input.js`. Three numbers follow each.
enum class PageEvent {
    key,
    mouse_button,
    mouse_move,
    mouse_leave,
    action,
    wheel,
    touch,
    typed_key,
    typed_character,
    composition,
    layout,
    focus,
    close
};

class WebPlatform final : public Platform {
public:
    void open(Size /*frame*/, const WindowOptions& options) override {
        actions_ = options.actions;
        wants_crt_ = options.crt;
        page_open(options.title.c_str(), fmt::to_string(fmt::join(actions_, "\n")).c_str());
        controllers_.emplace();
        page_set_scale(options.scale);
    }

    void poll(EventSink& sink) override {
        for (SDL_Event event; SDL_PollEvent(&event) != 0;)
            controllers_->handle(event, sink.input());
        for (std::array<int, 4> event{}; page_next_event(event.data());) handle(event, sink);
    }

    void present(ConstImageView frame, FrameChanges changes) override {
        auto [scroll, changed] = changes;
        const int scale = page_fit(frame.size.width, frame.size.height);
        if (!page_is_fullscreen()) windowed_scale_ = std::max(scale, 1);
        if (std::exchange(scale_, scale) != scale) show_cursor();
        filter_.configure(frame.size, scale, wants_crt_);
        const Rect whole = frame.bounds();
        const bool scrolls = scroll != Point{};
        if (page_set_canvas(filter_.size().width, filter_.size().height) ||
            (scrolls && wants_crt_)) {
            changed = {&whole, 1};
        } else if (scrolls) {
            page_scroll(scroll.x, scroll.y);
        }
        for (const Rect part : changed) {
            const auto [pixels, area] = filter_.apply(frame, part);
            page_upload(pixels.pixels, pixels.stride, area.x, area.y, area.width, area.height);
        }
    }

    void change_window(const WindowSettings& shown, const WindowSettings& wanted) override {
        settings_ = wanted;
        wants_crt_ = wanted.crt;
        if (wanted.fullscreen != shown.fullscreen) page_set_fullscreen(wanted.fullscreen);
        if (wanted.scale != shown.scale) page_set_scale(windowed_scale_ = wanted.scale);
        if (wanted.title != shown.title) page_set_title(wanted.title.c_str());
        if (const Size size = wanted.icon.size(); wanted.icon != shown.icon)
            page_set_icon(straight_pixels(wanted.icon, 1).data(), size.width, size.height);
        show_cursor();
    }
    WindowMode window_mode() override {
        return {page_is_fullscreen(), windowed_scale_, wants_crt_};
    }
    void set_typing(bool typing) override { page_set_typing(typing); }
    std::string key_name(Control key) override {
        const int character =
            page_key_name(static_cast<int>(key) - static_cast<int>(Control::key_a));
        return character != 0 ? to_utf8(character) : "";
    }
    /// SDL's port has no rumble, so the page finds the controller by its name.
    void rumble(int pad, double strength, int ticks) override {
        for (int index = 0; index < SDL_NumJoysticks(); ++index) {
            if (SDL_JoystickGetDeviceInstanceID(index) != pad) continue;
            page_rumble(SDL_JoystickNameForIndex(index), twins_before(index), strength,
                        std::min(ticks, 5 * ticks_per_second) * 1000 / ticks_per_second);
        }
    }
    Speaker& speaker() override { return mixer_; }
    /// There it leaves full screen.
    [[nodiscard]] bool quits_on_escape() const override { return false; }
    void show_fatal_error(const std::string& /*title*/, const std::string& message) override {
        page_show_error(message.c_str());
    }

    std::chrono::nanoseconds now() override {
        return std::chrono::nanoseconds(static_cast<std::int64_t>(page_time_ms() * 1e6));
    }

    void run_loop(const Iterate& iterate) override {
        page_run_loop(&iterate);
        // Control has to go back to the browser, yet the game may refer to variables of `main`.
        // Returning or throwing would destroy them. A trap leaves the stack as it is, and the page
        // expects this one.
        __builtin_trap();
    }

private:
    static Control after(Control first, int steps) {
        return static_cast<Control>(static_cast<int>(first) + steps);
    }

    /// How many earlier controllers have the same name.
    static int twins_before(int index) {
        int twins = 0;
        for (int other = 0; other < index; ++other) {
            if (SDL_strcmp(SDL_JoystickNameForIndex(other), SDL_JoystickNameForIndex(index)) == 0)
                ++twins;
        }
        return twins;
    }

    void handle(const std::array<int, 4>& event, EventSink& sink) {
        const auto [kind, first, second, third] = event;
        Input& input = sink.input();
        switch (static_cast<PageEvent>(kind)) {
            case PageEvent::key: sink.on_control(after(Control::key_a, first), second); break;
            case PageEvent::mouse_button:
                sink.on_control(after(Control::mouse_left, first), second);
                break;
            case PageEvent::mouse_move: input.set_mouse(Point{first, second}); break;
            case PageEvent::mouse_leave: input.set_mouse({}); break;
            case PageEvent::action: input.set_action(actions_.at(first), second); break;
            case PageEvent::wheel: sink.on_wheel({first, second}); break;
            case PageEvent::touch: input.set_touch(first, Point{second, third}); break;
            case PageEvent::typed_key: input.type(after(Control::key_a, first)); break;
            case PageEvent::typed_character: input.type(to_utf8(first)); break;
            case PageEvent::composition:
                // It comes a character at a time, and ends with 0.
                if (first != 0) {
                    composition_ += to_utf8(first);
                } else {
                    input.set_composition(std::exchange(composition_, {}));
                }
                break;
            case PageEvent::layout: sink.on_layout_change(); break;
            case PageEvent::focus: input.set_focused(first != 0); break;
            case PageEvent::close: sink.on_close(); break;
        }
    }

    void show_cursor() {
        constexpr int longest = 128;  // Browsers ignore a larger one.
        const Size size = settings_.cursor.size();
        const int scale =
            std::max(1, std::min(scale_, longest / std::max({size.width, size.height, 1})));
        page_set_cursor(settings_.shows_cursor, straight_pixels(settings_.cursor, scale).data(),
                        size.width * scale, size.height * scale, settings_.cursor_hotspot.x * scale,
                        settings_.cursor_hotspot.y * scale);
    }

    std::vector<std::string> actions_;
    std::string composition_;
    WindowSettings settings_;
    int scale_ = 1;
    int windowed_scale_ = 0;
    bool wants_crt_ = false;
    ScreenFilter filter_;
    std::optional<sdl::Controllers> controllers_;
    sdl::Mixer mixer_;
};

}  // namespace

/// The page calls this for each frame of the display, until it returns false.
extern "C" EMSCRIPTEN_KEEPALIVE bool rastile_iterate(const void* loop) {
    return (*static_cast<const Iterate*>(loop))().has_value();
}

std::unique_ptr<Platform> make_sdl_platform() {
    return std::make_unique<WebPlatform>();
}

}  // namespace rastile
