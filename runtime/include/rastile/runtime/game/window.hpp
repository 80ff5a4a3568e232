#pragma once
#include <rastile/raster/sprite.hpp>

#include <string>

namespace rastile {

/// The settings of a window that the player can change too: by flags, F2, F11 or resizing it.
struct WindowMode {
    bool fullscreen = false;
    /// The window's size in frames, when it is not full screen. Setting 0 picks the largest that
    /// fits; it also reads 0 until a window has opened.
    int scale = 0;
    bool crt = false;

    friend bool operator==(const WindowMode&, const WindowMode&) = default;
};

/// A game's window, as plain values to read and write: `game.window.fullscreen = true`. The window
/// follows after the tick, and what the system refuses reads as it really is in a later one.
struct WindowSettings : WindowMode {
    std::string title;
    Sprite icon;           ///< Empty for the program's own.
    Sprite cursor;         ///< Empty for the system's arrow. It is scaled as the frame is.
    Point cursor_hotspot;  ///< The pixel of `cursor` that points.
    bool shows_cursor = true;
    bool allows_screensaver = false;
    /// If false, or if an action is bound to it, Escape is a key like any other.
    bool escape_quits = true;
    /// If false, closing the window only sets `Input::close_requested`; call `Game::quit` then.
    bool close_quits = true;

    friend bool operator==(const WindowSettings&, const WindowSettings&) = default;
};

}  // namespace rastile
