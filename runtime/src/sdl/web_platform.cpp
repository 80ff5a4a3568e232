// The platform of a game in a browser. SDL mixes the sound and reads the controllers. The page
// (`runtime/web/`) has the canvas, the keyboard and the touch screen, and drives the loop.
#include <emscripten.h>

#include <fmt/ranges.h>

#include <array>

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
EM_JS(void, page_toggle_fullscreen, (), { Module.page.toggleFullscreen(); })
EM_JS(void, page_show_error, (const char* message), { Module.page.fail(UTF8ToString(message)); })
EM_JS(double, page_time_ms, (), { return Module.page.timeMs(); })
EM_JS(void, page_run_loop, (const void* loop), { Module.page.runLoop(loop); })
// clang-format on

namespace rastile {
namespace {

using Iterate = std::function<std::optional<std::chrono::nanoseconds>()>;

/// As in `runtime/web/input.js`. Two numbers follow each.
enum class PageEvent { key, mouse_button, mouse_move, mouse_leave, action };

class WebPlatform final : public Platform {
public:
    void open(Size /*frame*/, const WindowOptions& options) override {
        actions_ = options.actions;
        wants_crt_ = options.crt;
        page_open(options.title.c_str(), fmt::to_string(fmt::join(actions_, "\n")).c_str());
        controllers_.emplace();
    }

    void poll(EventSink& sink) override {
        for (SDL_Event event; SDL_PollEvent(&event) != 0;) controllers_->handle(event, sink);
        for (std::array<int, 3> event{}; page_next_event(event.data());) {
            const auto [kind, first, second] = event;
            switch (static_cast<PageEvent>(kind)) {
                case PageEvent::key: sink.on_control(after(Control::key_a, first), second); break;
                case PageEvent::mouse_button:
                    sink.on_control(after(Control::mouse_left, first), second);
                    break;
                case PageEvent::mouse_move: sink.on_mouse(Point{first, second}); break;
                case PageEvent::mouse_leave: sink.on_mouse({}); break;
                case PageEvent::action: sink.on_action(actions_.at(first), second); break;
            }
        }
    }

    void present(ConstImageView frame, FrameChanges changes) override {
        auto [scroll, changed] = changes;
        filter_.configure(frame.size, page_fit(frame.size.width, frame.size.height), wants_crt_);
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

    void toggle_fullscreen() override { page_toggle_fullscreen(); }
    void toggle_crt() override { wants_crt_ = !wants_crt_; }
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

    std::vector<std::string> actions_;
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
