#pragma once
#include <rastile/raster/image.hpp>
#include <rastile/runtime/game/input.hpp>
#include <rastile/runtime/game/window.hpp>
#include <rastile/runtime/renderer.hpp>

#include <chrono>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "runtime/speaker.hpp"

namespace rastile {

/// Receives the player's input.
class EventSink {
public:
    virtual ~EventSink() = default;

    /// `travel` is from 0 to 1. Key repeat is not reported.
    virtual void on_control(Control control, double travel) = 0;
    virtual void on_close() = 0;
    /// `Platform::key_name` may give other names from now on.
    virtual void on_layout_change() {}
    /// Takes all other input.
    [[nodiscard]] virtual Input& input() = 0;

    void on_wheel(Point notches) {
        input().turn_wheel(notches);
        if (notches.y == 0) return;
        const Control way = notches.y > 0 ? Control::wheel_up : Control::wheel_down;
        on_control(way, 1);
        on_control(way, 0);
    }
};

struct WindowOptions {
    std::string title;
    int scale = 0;  ///< 0 for the largest that fits the desktop.
    bool fullscreen = false;
    bool crt = false;
    std::vector<std::string> actions;  ///< For on-screen buttons, on a touch screen.
};

/// All that the game loop needs from the system: a window, its input, sound and a clock.
class Platform {
public:
    virtual ~Platform() = default;

    /// The window opens, for frames of this size, when this is called.
    virtual void open(Size frame, const WindowOptions& options) = 0;
    virtual void poll(EventSink& sink) = 0;
    /// Shows `frame`. With nothing changed and nothing uncovered, it does nothing.
    virtual void present(ConstImageView frame, FrameChanges changes) = 0;
    /// Changes the window where `wanted` differs from `shown`.
    virtual void change_window(const WindowSettings& shown, const WindowSettings& wanted) = 0;
    /// As it is now, which the player may have changed.
    [[nodiscard]] virtual WindowMode window_mode() = 0;
    virtual void set_typing(bool /*typing*/) {}
    /// What the keyboard layout calls a key; empty if that is not known. It needs no window.
    [[nodiscard]] virtual std::string key_name(Control /*key*/) { return {}; }
    virtual void rumble(int /*pad*/, double /*strength*/, int /*ticks*/) {}
    [[nodiscard]] virtual Speaker& speaker() = 0;
    [[nodiscard]] virtual bool quits_on_escape() const { return true; }
    /// Shows the error that ended the game, where players have no console to read it in.
    virtual void show_fatal_error(const std::string& /*title*/, const std::string& /*message*/) {}

    [[nodiscard]] virtual std::chrono::nanoseconds now() = 0;
    /// Calls `iterate` until it gives nothing. It returns the time at which the next call is due.
    virtual void run_loop(
        const std::function<std::optional<std::chrono::nanoseconds>()>& iterate) = 0;
};

/// Tells `input` the names of the keys.
void name_keys(Platform& platform, Input& input);

/// A sprite's pixels, row by row and not premultiplied, as an icon or a cursor needs them.
[[nodiscard]] std::vector<Color> straight_pixels(const Sprite& sprite, int scale);

/// Where a frame stands in a window: at the largest whole scale that fits, centred between bars.
struct Letterbox {
    int scale = 1;
    Rect area;  ///< In pixels of the window. It overhangs one that is smaller than the frame.

    Letterbox(Size frame, Size window)
        : scale(std::max(1, std::min(window.width / frame.width, window.height / frame.height))),
          area{floor_div(window.width - frame.width * scale, 2),
               floor_div(window.height - frame.height * scale, 2), frame.width * scale,
               frame.height * scale} {}

    [[nodiscard]] std::optional<Point> to_frame(Point pixel) const {
        if (!area.contains(pixel)) return {};
        return Point{(pixel.x - area.x) / scale, (pixel.y - area.y) / scale};
    }
};

}  // namespace rastile
