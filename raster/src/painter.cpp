#include <rastile/raster/painter.hpp>

#include "raster/canvas.hpp"

namespace rastile {

Painter::Painter(ImageView target, SimdLevel simd)
    : target_(target), simd_(kernels_for(simd).level) {}

void Painter::clear(Color color) const {
    kernels_for(simd_).fill(target_, premultiply(color));
}

void Painter::fill(Rect area, Color color, BlendMode blend) const {
    DrawCounts counts;
    Canvas(target_, kernels_for(simd_), counts).fill(area, color, blend);
}

void Painter::copy(ConstImageView source, Point corner) const {
    const Rect pixels = target_.bounds().intersected(Rect::at(corner, source.size));
    for (int y = pixels.y; y < pixels.bottom(); ++y) {
        std::copy_n(&source.at(pixels.x - corner.x, y - corner.y), pixels.width,
                    &target_.at(pixels.x, y));
    }
}

void Painter::draw(const Sprite& sprite, Point corner, Flip flip, const Paint& paint) const {
    DrawCounts counts;
    Canvas(target_, kernels_for(simd_), counts)
        .draw(make_picture(prepared(sprite, flip), corner), {}, paint);
}

}  // namespace rastile
