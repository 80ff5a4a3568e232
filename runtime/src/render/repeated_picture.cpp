#include "render/repeated_picture.hpp"

#include <array>

namespace rastile {
namespace {

/// The first and the last shift, on one axis, at which a repeating picture touches the area.
std::pair<int, int> repeat_shifts(int start, int length, int period, int area_start, int area_end) {
    if (period == 0) return {0, 0};
    return {ceil_div(area_start - start - length + 1, period) * period,
            floor_div(area_end - 1 - start, period) * period};
}

/// Whether the copies are the picture's own pixels, edge to edge.
bool tiles_exactly(const Picture& picture, Size period) {
    const auto tiles = [](int ink_end, int length, int distance) {
        return distance == 0 || (ink_end <= distance && distance <= length);
    };
    return !picture.warp && tiles(picture.block->ink_right, picture.bounds.width, period.width) &&
           tiles(picture.block->ink_bottom, picture.bounds.height, period.height);
}

/// Looks up each pixel's texel, so that zooming out never costs more than the canvas's pixels.
void sample_repeated(const Canvas& canvas, const Block& block, Rect one, Size period,
                     const Paint& paint) {
    const Rect all = canvas.area();
    const Rect pixels = canvas.pixels_of(
        {period.width != 0 ? all.x : one.x, period.height != 0 ? all.y : one.y,
         period.width != 0 ? all.width : one.width, period.height != 0 ? all.height : one.height});
    const auto wrapped = [](int at, int distance) {
        return distance != 0 ? floor_mod(at, distance) : at;
    };
    constexpr int widest = 256;
    std::array<int, widest> columns;
    std::array<Pixel, widest> texels;
    for (int x = pixels.x; x < pixels.right(); x += widest) {
        const Canvas piece =
            canvas.clipped(pixels.intersected({x, pixels.y, widest, pixels.height}));
        const int width = piece.clip().width;
        for (int i = 0; i < width; ++i)
            columns[i] = wrapped(*canvas.zoom()->columns(x + i) - one.x, period.width);
        for (int y = 0; y < pixels.height; ++y) {
            const std::ptrdiff_t row =
                wrapped(canvas.zoom()->row(pixels.y + y) - one.y, period.height);
            canvas.kernels().gather(texels.data(), width, block.pixels + row * block.stride,
                                    columns.data(), 0);
            canvas.kernels().paint(piece.pixels().cropped({0, y, width, 1}), texels.data(), 0,
                                   paint);
        }
        canvas.count(piece.clip());
    }
}

}  // namespace

void draw_repeated(const Canvas& canvas, const Picture& picture, Point anchor, Size period,
                   const Paint& paint) {
    if (period == Size{}) return canvas.draw(picture, anchor, paint);
    const Rect one = picture.bounds.moved(anchor);
    if (canvas.zoom() != nullptr && tiles_exactly(picture, period))
        return sample_repeated(canvas, *picture.block, one, period, paint);
    const Rect area = canvas.area();
    const auto [left, right] = repeat_shifts(one.x, one.width, period.width, area.x, area.right());
    const auto [top, bottom] =
        repeat_shifts(one.y, one.height, period.height, area.y, area.bottom());
    for (int y = top; y <= bottom; y += std::max(period.height, 1)) {
        for (int x = left; x <= right; x += std::max(period.width, 1))
            canvas.draw(picture, anchor + Point{x, y}, paint);
    }
}

}  // namespace rastile
