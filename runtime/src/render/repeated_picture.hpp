#pragma once
#include "raster/canvas.hpp"

namespace rastile {

/// Draws copies of a picture across the canvas. `period` is the distance between them, and 0 on an
/// axis where there is only the one.
void draw_repeated(const Canvas& canvas, const Picture& picture, Point anchor, Size period,
                   const Paint& paint);

}  // namespace rastile
