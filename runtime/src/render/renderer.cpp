#include <rastile/core/diagnostic.hpp>
#include <rastile/runtime/renderer.hpp>

#include <fmt/core.h>

#include <cstdlib>

#include "raster/image_serial.hpp"
#include "render/plain_scene.hpp"
#include "render/retained_renderer.hpp"

namespace rastile {
namespace {

void check_frame(ImageView frame) {
    const auto [width, height] = frame.size;
    const bool sized =
        width >= 0 && height >= 0 && width <= max_coordinate && height <= max_coordinate;
    const bool stored = frame.pixels != nullptr && (height == 1 || std::abs(frame.stride) >= width);
    if (sized && (frame.size.empty() || stored)) return;
    throw Error("bad-argument",
                fmt::format("cannot draw into {} frame of {} x {} pixels with a stride of {}",
                            frame.pixels == nullptr ? "a null" : "a", width, height, frame.stride),
                "give its pixels, and a stride in pixels that is at least its width");
}

}  // namespace

class Renderer::Implementation {
public:
    explicit Implementation(const RenderOptions& options) : kernels(kernels_for(options.simd)) {
        if (options.cache) retained.emplace(kernels, options.threads);
    }

    FrameStats draw(Scene& scene, ImageView frame, std::uint64_t image_serial) {
        check_frame(frame);
        whole = frame.bounds();
        return retained ? retained->draw(SceneState::of(scene), frame, image_serial)
                        : draw_plainly(SceneState::of(scene), frame, kernels);
    }

    const Kernels& kernels;
    std::optional<RetainedRenderer> retained;
    SlidingFrame own;
    Rect whole;  ///< The last frame's bounds.
};

Renderer::Renderer(const RenderOptions& options)
    : implementation_(std::make_unique<Implementation>(options)) {}
Renderer::Renderer(Renderer&& other) noexcept = default;
Renderer& Renderer::operator=(Renderer&& other) noexcept = default;
Renderer::~Renderer() = default;

FrameStats Renderer::draw(Scene& scene, Size size) {
    auto& [kernels, retained, own, whole] = *implementation_;
    if (std::min(size.width, size.height) < 0 ||
        std::max(size.width, size.height) > max_coordinate / 2) {
        throw Error("bad-argument",
                    fmt::format("a frame cannot be {} x {} pixels", size.width, size.height),
                    fmt::format("give a width and a height from 0 to {}", max_coordinate / 2));
    }
    if (own.resize(size)) invalidate();
    whole = Rect::at({}, size);
    return retained ? retained->draw(SceneState::of(scene), own)
                    : draw_plainly(SceneState::of(scene), own.view(), kernels);
}

FrameStats Renderer::draw(Scene& scene, ImageView frame) {
    return implementation_->draw(scene, frame, 0);
}

FrameStats Renderer::draw(Scene& scene, Image& frame) {
    return implementation_->draw(scene, frame, ImageSerial::of(frame));
}

ConstImageView Renderer::frame() const noexcept {
    return implementation_->own.view();
}

void Renderer::invalidate() noexcept {
    if (auto& retained = implementation_->retained) retained->invalidate();
}

std::span<const Rect> Renderer::repainted() const noexcept {
    const auto& [kernels, retained, own, whole] = *implementation_;
    if (retained && retained->scroll() == Point{}) return retained->painted();
    return {&whole, whole.empty() ? 0U : 1U};
}

FrameChanges Renderer::changes() const noexcept {
    const auto& retained = implementation_->retained;
    const std::optional<Point> scroll = retained ? retained->scroll() : std::nullopt;
    if (retained && scroll) return {*scroll, retained->painted()};
    return {{}, repainted()};
}

SimdLevel Renderer::simd() const noexcept {
    return implementation_->kernels.level;
}

int Renderer::threads() const noexcept {
    const auto& retained = implementation_->retained;
    return retained ? retained->threads() : 1;
}

}  // namespace rastile
