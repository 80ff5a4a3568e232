#pragma once
#include "runtime/crt.hpp"
#include "runtime/platform.hpp"
#include "sdl/handles.hpp"

namespace rastile::sdl {

/// The window. A texture holds the last frame, and the graphics card scales it. The texture wraps
/// round at its edges, so a scroll only moves its origin, and just what was painted is uploaded.
class Screen {
public:
    /// Throws `no-display`.
    Screen(Size frame, const WindowOptions& options);

    void present(ConstImageView frame, FrameChanges changes);
    /// Follows resizing, uncovering and the loss of the graphics device.
    void handle(const SDL_Event& event);
    void change(const WindowSettings& shown, const WindowSettings& wanted);
    [[nodiscard]] WindowMode mode() const;

    /// From a mouse event's coordinates, which on a HiDPI display are not pixels.
    [[nodiscard]] std::optional<Point> to_frame(Point point) const;
    [[nodiscard]] std::optional<Point> to_frame(const SDL_TouchFingerEvent& finger) const;

private:
    [[nodiscard]] bool is_fullscreen() const;
    void toggle_fullscreen();
    void set_scale(int scale);
    /// Makes the game's cursor anew, unless it has this scale already.
    void scale_cursor(int scale);
    void place(const SDL_Rect& area);
    [[nodiscard]] Size output_size() const;
    /// Returns true if the texture had to be made anew, and so is empty.
    bool fit_texture(Size frame, int scale);
    void upload(ConstImageView frame, Rect part);
    /// Calls `visit(piece, place)` for up to four pieces of an area, and their places in the
    /// texture.
    template <class Visit>
    void for_each_wrapped_piece(Rect area, const Visit& visit) const;

    Subsystem video_{SDL_INIT_VIDEO};
    Handle<SDL_Window, SDL_DestroyWindow> window_;
    Handle<SDL_Renderer, SDL_DestroyRenderer> renderer_;
    Handle<SDL_Texture, SDL_DestroyTexture> texture_;
    Sprite cursor_picture_;
    Point cursor_hotspot_;
    int cursor_scale_ = 0;
    Handle<SDL_Cursor, SDL_FreeCursor> cursor_;
    SDL_Rect windowed_{};  ///< Where it was before it filled the screen.
    Size frame_;
    bool wants_crt_;
    Point origin_;  ///< Where the frame's top-left is in the texture.
    ScreenFilter filter_;
    /// A driver's buffers take up a new size one at a time, as each is presented.
    static constexpr int buffers_at_most = 3;
    int presents_owed_ = buffers_at_most;
};

}  // namespace rastile::sdl
