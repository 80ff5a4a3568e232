#include <rastile/core/diagnostic.hpp>
#include <rastile/runtime/renderer.hpp>

#include <fmt/core.h>

#include <cstdlib>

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
    explicit Implementation(const RenderOptions& options)
        : kernels(kernels_for(options.simd)),
          cache(options.cache),
          retained(kernels, options.threads) {}

    const Kernels& kernels;
    bool cache;
    RetainedRenderer retained;
    Rect last_frame;
};

Renderer::Renderer(const RenderOptions& options)
    : implementation_(std::make_unique<Implementation>(options)) {}
Renderer::Renderer(Renderer&& other) noexcept = default;
Renderer& Renderer::operator=(Renderer&& other) noexcept = default;
Renderer::~Renderer() = default;

FrameStats Renderer::draw(Scene& scene, ImageView frame) {
    check_frame(frame);
    implementation_->last_frame = frame.bounds();
    return implementation_->cache
               ? implementation_->retained.draw(SceneState::of(scene), frame)
               : draw_plainly(SceneState::of(scene), frame, implementation_->kernels);
}

void Renderer::invalidate() noexcept {
    implementation_->retained.invalidate();
}

std::span<const Rect> Renderer::repainted() const noexcept {
    if (implementation_->cache) return implementation_->retained.repainted();
    return {&implementation_->last_frame, implementation_->last_frame.empty() ? 0U : 1U};
}

SimdLevel Renderer::simd() const noexcept {
    return implementation_->kernels.level;
}

int Renderer::threads() const noexcept {
    return implementation_->cache ? implementation_->retained.threads() : 1;
}

}  // namespace rastile
