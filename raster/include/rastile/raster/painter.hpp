#pragma once
#include <rastile/raster/paint.hpp>
#include <rastile/raster/simd.hpp>
#include <rastile/raster/sprite.hpp>

namespace rastile {

/// Draws straight into an image, with no scene. Whatever falls outside the target is clipped; to
/// clip more tightly, give it a cropped view. Sources must not overlap the target, whose pixels
/// must outlive the painter. Each call costs the pixels that it touches.
class Painter {
public:
    /// Throws `unsupported-simd` if this CPU lacks the level.
    explicit Painter(ImageView target, SimdLevel simd = SimdLevel::automatic);

    /// Replaces every pixel.
    void clear(Color color) const;
    /// Blends a colour over an area.
    void fill(Rect area, Color color, BlendMode blend = BlendMode::normal) const;
    /// Replaces pixels with the source's, alpha included.
    void copy(ConstImageView source, Point corner) const;
    /// Lays a sprite over the target, with its flipped top-left at `corner`.
    void draw(const Sprite& sprite, Point corner, Flip flip = Flip::none,
              const Paint& paint = {}) const;

private:
    ImageView target_;
    SimdLevel simd_;
};

}  // namespace rastile
