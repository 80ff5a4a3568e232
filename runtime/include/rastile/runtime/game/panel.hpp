#pragma once
#include <rastile/raster/sprite.hpp>

namespace rastile {

/// The margins of a nine-slice picture, in pixels.
struct Border {
    int left = 0;
    int top = 0;
    int right = 0;
    int bottom = 0;
};

/// Nine-slice scaling: makes a panel of any `size` from a small picture, keeping its corners and
/// repeating its edges and middle. A panel smaller than the border keeps the outer part of each
/// corner. It draws a new image, so make it once and show it with an `Actor`. Throws `bad-argument`
/// if `border` leaves no middle.
[[nodiscard]] Sprite nine_slice(const Sprite& picture, Border border, Size size);

}  // namespace rastile
