#include "sdl/screen.hpp"

#include <fmt/core.h>

#include <string_view>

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

int scale_for_desktop(Size frame) {
    SDL_Rect usable;
    return SDL_GetDisplayUsableBounds(0, &usable) == 0
               ? Letterbox(frame, {usable.w, usable.h}).scale
               : 2;
}

SDL_Rect to_sdl(Rect rect) {
    return {rect.x, rect.y, rect.width, rect.height};
}

}  // namespace

Screen::Screen(Size frame, const WindowOptions& options) : frame_(frame), wants_crt_(options.crt) {
    if (!video_.started()) fail_to_show(SDL_GetError());
    if (fell_back_to_nothing()) fail_to_show("there is no display");
    const int scale = options.scale > 0 ? options.scale : scale_for_desktop(frame);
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

// The window is also placed by hand, since on X nothing else does that without a window manager.
void Screen::toggle_fullscreen() {
    SDL_Window* const window = window_.get();
    if ((SDL_GetWindowFlags(window) & SDL_WINDOW_FULLSCREEN) != 0) {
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

}  // namespace rastile::sdl
