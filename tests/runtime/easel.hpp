#pragma once
#include <rastile/runtime/renderer.hpp>

#include "support/support.hpp"

namespace rastile::test {

/// A scene, and a frame that a retained renderer keeps up to date with it.
struct Easel {
    Scene scene;
    Renderer renderer;
    Image frame;

    explicit Easel(Size size, const RenderOptions& options = {}) : renderer(options), frame(size) {}

    /// What the plain scalar renderer makes of the scene.
    [[nodiscard]] Image fresh_frame() {
        Image fresh(frame.size(), 0x12345678);
        Renderer({.simd = SimdLevel::scalar, .cache = false}).draw(scene, fresh);
        return fresh;
    }

    /// Draws a frame, and checks it against a fresh one.
    FrameStats draw() {
        const FrameStats stats = renderer.draw(scene, frame);
        CHECK(difference(frame, fresh_frame()) == "");  // NOLINT(readability-container-size-empty)
        return stats;
    }
};

inline Sprite solid_sprite(Size size, Pixel pixel) {
    return Sprite(Image(size, pixel));
}

}  // namespace rastile::test
