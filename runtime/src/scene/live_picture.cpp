#include <rastile/raster/painter.hpp>
#include <rastile/runtime/live_picture.hpp>

#include <algorithm>

#include "raster/block.hpp"

namespace rastile {
namespace {

/// With further rows, for the padding that the kernels may read.
Size padded_size(Size size) {
    if (size.empty() || size.height > max_coordinate) return size;
    return {size.width, size.height + ceil_div(block_padding, size.width)};
}

/// Finding the best SIMD level allocates, so it is done once.
Painter painter_of(ImageView target) {
    static const SimdLevel best = supported_simd_levels().back();
    return Painter(target, best);
}

}  // namespace

LivePicture::LivePicture(Size size, Color color)
    : size_(size),
      storage_(padded_size(size), premultiply(color)),
      columns_(ceil_div(size.width, square)),
      squares_(static_cast<std::size_t>(columns_) * ceil_div(size.height, square)),
      rows_(ceil_div(size.height, square)) {}

ImageView LivePicture::touch(Rect area) {
    area = area.intersected(Rect::at({}, size_));
    if (!area.empty()) {
        ++revision_;
        for (int row = area.y / square; row < ceil_div(area.bottom(), square); ++row) {
            const auto first = squares_.begin() + std::ptrdiff_t{row} * columns_;
            std::fill(first + area.x / square, first + ceil_div(area.right(), square), revision_);
            rows_[row] = revision_;
        }
    }
    return {storage_.view().pixels, size_, size_.width};
}

ImageView LivePicture::edit(Rect area) {
    return touch(area).cropped(area);
}

void LivePicture::clear(Rect area, Color color) {
    if (const ImageView part = edit(area); !part.size.empty()) painter_of(part).clear(color);
}

void LivePicture::fill(Rect area, Color color, BlendMode blend) {
    painter_of(touch(area)).fill(area, color, blend);
}

void LivePicture::draw(const Sprite& sprite, Point corner, Flip flip, const Paint& paint) {
    painter_of(touch(Rect::at(corner, flipped(sprite.size(), flip))))
        .draw(sprite, corner, flip, paint);
}

}  // namespace rastile
