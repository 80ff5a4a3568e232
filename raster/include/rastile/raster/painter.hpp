#pragma once
#include <rastile/raster/paint.hpp>
#include <rastile/raster/simd.hpp>
#include <rastile/raster/sprite.hpp>

namespace rastile {

/// Immediate-mode drawing into an image, without a scene. Drawing is clipped to the target; pass a
/// cropped view to clip to a smaller area. The target must outlive the painter, and sources must
/// not overlap it. The cost of a call is proportional to the pixels that it touches.
class Painter {
public:
    /// Throws `unsupported-simd` if this CPU lacks the level.
    explicit Painter(ImageView target, SimdLevel simd = SimdLevel::automatic);

    /// Sets every pixel to a colour, without blending.
    void clear(Color color) const;
    /// Blends a colour over an area.
    void fill(Rect area, Color color, BlendMode blend = BlendMode::normal) const;
    /// Copies pixels, alpha included, without blending.
    void copy(ConstImageView source, Point corner) const;
    /// Draws a sprite with its top-left corner, after flipping, at `corner`.
    void draw(const Sprite& sprite, Point corner, Flip flip = Flip::none,
              const Paint& paint = {}) const;

private:
    ImageView target_;
    SimdLevel simd_;
};

}  // namespace rastile
