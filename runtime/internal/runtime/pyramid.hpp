#pragma once
#include <functional>

#include "runtime/picture_source.hpp"

namespace rastile {

/// One square of a zoomable picture. Zoom 0 has one, and each further zoom doubles both ways.
struct PyramidSquare {
    int zoom = 0;
    Point place;
};

/// The zoom at which a picture has its full size.
[[nodiscard]] int highest_zoom(Size size) noexcept;

/// Takes a square's pixels. Several threads can call it at once.
using SquareSink = std::function<void(PyramidSquare, ConstImageView)>;

/// Cuts an unscaled picture into squares at every zoom, each the average of the four below it. It
/// draws each pixel once, holds a few dozen squares, and leaves out those that are wholly
/// transparent. `advanced` hears the share that is done. Throws `limit-exceeded` if there are more
/// than `most_pixels` to draw.
void cut_pyramid(MapPicture& picture, std::int64_t most_pixels, int threads, const SquareSink& sink,
                 const std::function<void(double)>& advanced);

}  // namespace rastile
