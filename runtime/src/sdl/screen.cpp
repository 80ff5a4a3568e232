#include "sdl/screen.hpp"

#include <fmt/core.h>

#include <string_view>
#include <utility>

namespace rastile::sdl {
namespace {

[[noreturn]] void fail_to_show(std::string_view cause) {
    throw Error("no-display", fmt::format("cannot open a window: {}", cause),
                "run it on a desktop, or without a window: --headless --frames N --screenshot "
                "OUT.png",
                {}, Failure::cannot_run);
}

/// With no display, SDL falls back to drivers that show nothing and so could never be closed.
bool fell_back_to_nothing() {
    const std::string_view driver = SDL_GetCurrentVideoDriver();
    const char* chosen = SDL_GetHint("SDL_VIDEODRIVER");
    return (driver == "offscreen" || driver == "dummy" || driver == "evdev") &&
           (chosen == nullptr || *chosen == '\0');
}

/// `asked` within reason; or, for 0, the largest that fits the desktop.
int window_scale(Size frame, int asked) {
    constexpr int longest = 16384;
    if (asked > 0) return std::min(asked, Letterbox(frame, {longest, longest}).scale);
    SDL_Rect usable;
    return SDL_GetDisplayUsableBounds(0, &usable) == 0
               ? Letterbox(frame, {usable.w, usable.h}).scale
               : 2;
}

SDL_Rect to_sdl(Rect rect) {
    return {rect.x, rect.y, rect.width, rect.height};
}

/// Lends a sprite to `use` as a surface.
template <class Use>
void as_surface(const Sprite& sprite, int scale, const Use& use) {
    std::vector<Color> colors = straight_pixels(sprite, scale);
    const int width = sprite.size().width * scale;
    const Handle<SDL_Surface, SDL_FreeSurface> surface(SDL_CreateRGBSurfaceWithFormatFrom(
        colors.data(), width, sprite.size().height * scale, 32, 4 * width, SDL_PIXELFORMAT_RGBA32));
    if (surface) use(surface.get());
}

}  // namespace

Screen::Screen(Size frame, const WindowOptions& options) : frame_(frame), wants_crt_(options.crt) {
    if (!video_.started()) fail_to_show(SDL_GetError());
    if (fell_back_to_nothing()) fail_to_show("there is no display");
    const int scale = window_scale(frame, options.scale);
    const Uint32 mode = SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI | SDL_WINDOW_HIDDEN;
    window_.reset(SDL_CreateWindow(options.title.c_str(), SDL_WINDOWPOS_CENTERED,
                                   SDL_WINDOWPOS_CENTERED, frame.width * scale,
                                   frame.height * scale, mode));
    if (!window_) fail_to_show(SDL_GetError());
    renderer_.reset(SDL_CreateRenderer(window_.get(), -1, SDL_RENDERER_PRESENTVSYNC));
    if (!renderer_) renderer_.reset(SDL_CreateRenderer(window_.get(), -1, 0));
    if (!renderer_) fail_to_show(SDL_GetError());
    if (options.fullscreen) toggle_fullscreen();
    // Only now, since choosing a renderer can replace the system's window.
    SDL_ShowWindow(window_.get());
    // Otherwise an input method would take letter keys for itself.
    SDL_StopTextInput();
}

Size Screen::output_size() const {
    Size size;
    SDL_GetRendererOutputSize(renderer_.get(), &size.width, &size.height);
    return size;
}

bool Screen::fit_texture(Size frame, int scale) {
    if (!filter_.configure(frame, scale, wants_crt_) && texture_) return false;
    frame_ = frame;
    const Size size = filter_.size();
    // Alpha is ignored, which shows premultiplied pixels as they are over black.
    texture_.reset(SDL_CreateTexture(renderer_.get(), SDL_PIXELFORMAT_RGB888,
                                     SDL_TEXTUREACCESS_STREAMING, size.width, size.height));
    if (!texture_) fail_to_show(SDL_GetError());
    SDL_SetTextureScaleMode(texture_.get(),
                            wants_crt_ ? SDL_ScaleModeLinear : SDL_ScaleModeNearest);
    return true;
}

template <class Visit>
void Screen::for_each_wrapped_piece(Rect area, const Visit& visit) const {
    const Size size = filter_.size();
    for (const int y : {origin_.y, origin_.y - size.height}) {
        for (const int x : {origin_.x, origin_.x - size.width}) {
            const Rect place = area.moved({x, y}).intersected(Rect::at({}, size));
            if (!place.empty()) visit(place.moved({-x, -y}), to_sdl(place));
        }
    }
}

void Screen::upload(ConstImageView frame, Rect part) {
    const ScreenFilter::Part out = filter_.apply(frame, part);
    for_each_wrapped_piece(out.area, [&](Rect piece, const SDL_Rect& place) {
        SDL_UpdateTexture(texture_.get(), &place,
                          &out.pixels.at(piece.x - out.area.x, piece.y - out.area.y),
                          static_cast<int>(out.pixels.stride * sizeof(Pixel)));
    });
}

void Screen::present(ConstImageView frame, FrameChanges changes) {
    const auto [scroll, changed] = changes;
    if (changed.empty() && presents_owed_ == 0 && wants_crt_ == filter_.is_crt()) return;
    presents_owed_ = std::max(presents_owed_ - 1, 0);
    const Letterbox box(frame.size, output_size());
    scale_cursor(box.scale);

    std::int64_t area = 0;
    for (const Rect part : changed) area += part.area();
    // The CRT filter's stripes stay where they are on the screen.
    if (fit_texture(frame.size, box.scale) || area >= frame.size.area() ||
        (wants_crt_ && scroll != Point{})) {
        origin_ = {};
        upload(frame, frame.bounds());
    } else {
        origin_ = {floor_mod(origin_.x - scroll.x, frame.size.width),
                   floor_mod(origin_.y - scroll.y, frame.size.height)};
        for (const Rect part : changed) upload(frame, part);
    }

    SDL_SetRenderDrawColor(renderer_.get(), 0, 0, 0, 255);
    SDL_RenderClear(renderer_.get());
    for_each_wrapped_piece(Rect::at({}, filter_.size()), [&](Rect piece, const SDL_Rect& place) {
        const Rect scaled{piece.x * box.scale, piece.y * box.scale, piece.width * box.scale,
                          piece.height * box.scale};
        const SDL_Rect target = to_sdl(wants_crt_ ? box.area : scaled.moved(box.area.origin()));
        SDL_RenderCopy(renderer_.get(), texture_.get(), &place, &target);
    });
    SDL_RenderPresent(renderer_.get());
}

void Screen::handle(const SDL_Event& event) {
    if (event.type == SDL_RENDER_DEVICE_RESET) texture_.reset();
    if (event.type == SDL_RENDER_DEVICE_RESET || event.type == SDL_WINDOWEVENT)
        presents_owed_ = buffers_at_most;
}

void Screen::place(const SDL_Rect& area) {
    SDL_SetWindowSize(window_.get(), area.w, area.h);
    SDL_SetWindowPosition(window_.get(), area.x, area.y);
}

void Screen::change(const WindowSettings& shown, const WindowSettings& wanted) {
    wants_crt_ = wanted.crt;
    if (wanted.fullscreen != is_fullscreen()) toggle_fullscreen();
    if (wanted.scale != shown.scale) set_scale(window_scale(frame_, wanted.scale));
    if (wanted.title != shown.title) SDL_SetWindowTitle(window_.get(), wanted.title.c_str());
    if (wanted.icon != shown.icon && !wanted.icon.empty()) {
        as_surface(wanted.icon, 1,
                   [&](SDL_Surface* icon) { SDL_SetWindowIcon(window_.get(), icon); });
    }
    if (wanted.cursor != shown.cursor || wanted.cursor_hotspot != shown.cursor_hotspot) {
        cursor_picture_ = wanted.cursor;
        cursor_hotspot_ = wanted.cursor_hotspot;
        cursor_scale_ = 0;
        scale_cursor(Letterbox(frame_, output_size()).scale);
    }
    SDL_ShowCursor(wanted.shows_cursor ? SDL_ENABLE : SDL_DISABLE);
    if (wanted.allows_screensaver != shown.allows_screensaver)
        wanted.allows_screensaver ? SDL_EnableScreenSaver() : SDL_DisableScreenSaver();
}

WindowMode Screen::mode() const {
    Size size{windowed_.w, windowed_.h};
    if (!is_fullscreen()) SDL_GetWindowSize(window_.get(), &size.width, &size.height);
    return {is_fullscreen(), Letterbox(frame_, size).scale, wants_crt_};
}

bool Screen::is_fullscreen() const {
    return (SDL_GetWindowFlags(window_.get()) & SDL_WINDOW_FULLSCREEN) != 0;
}

void Screen::set_scale(int scale) {
    windowed_.w = frame_.width * scale;
    windowed_.h = frame_.height * scale;
    if (is_fullscreen()) return;
    SDL_RestoreWindow(window_.get());
    SDL_SetWindowSize(window_.get(), windowed_.w, windowed_.h);
    const int centred = static_cast<int>(
        SDL_WINDOWPOS_CENTERED_DISPLAY(std::max(SDL_GetWindowDisplayIndex(window_.get()), 0)));
    SDL_SetWindowPosition(window_.get(), centred, centred);
}

void Screen::scale_cursor(int scale) {
    if (std::exchange(cursor_scale_, scale) == scale) return;
    cursor_.reset();  // That puts the arrow back.
    if (cursor_picture_.empty()) return;
    const Size size = cursor_picture_.size();
    as_surface(cursor_picture_, scale, [&](SDL_Surface* picture) {
        cursor_.reset(
            SDL_CreateColorCursor(picture, std::clamp(cursor_hotspot_.x, 0, size.width - 1) * scale,
                                  std::clamp(cursor_hotspot_.y, 0, size.height - 1) * scale));
    });
    SDL_SetCursor(cursor_.get());
}

// The window is also placed by hand, since on X nothing else does that without a window manager.
void Screen::toggle_fullscreen() {
    SDL_Window* const window = window_.get();
    if (is_fullscreen()) {
        SDL_SetWindowFullscreen(window, 0);
        if (windowed_.w > 0) place(windowed_);
        return;
    }
    SDL_GetWindowPosition(window, &windowed_.x, &windowed_.y);
    SDL_GetWindowSize(window, &windowed_.w, &windowed_.h);
    SDL_Rect display;
    if (SDL_GetDisplayBounds(SDL_GetWindowDisplayIndex(window), &display) == 0) place(display);
    SDL_SetWindowFullscreen(window, SDL_WINDOW_FULLSCREEN_DESKTOP);
}

std::optional<Point> Screen::to_frame(Point point) const {
    Size points;
    SDL_GetWindowSize(window_.get(), &points.width, &points.height);
    if (points.empty()) return {};
    const Size pixels = output_size();
    return Letterbox(frame_, pixels)
        .to_frame({floor_div(point.x * pixels.width, points.width),
                   floor_div(point.y * pixels.height, points.height)});
}

std::optional<Point> Screen::to_frame(const SDL_TouchFingerEvent& finger) const {
    const Size pixels = output_size();
    return Letterbox(frame_, pixels)
        .to_frame(snap(Vec2{double{finger.x} * pixels.width, double{finger.y} * pixels.height}));
}

}  // namespace rastile::sdl
