#pragma once
#include <rastile/raster/sprite.hpp>

namespace rastile {

/// Widths in pixels, from each side inward.
struct Border {
    int left = 0;
    int top = 0;
    int right = 0;
    int bottom = 0;
};

/// A panel of any `size` from a small picture: its corners are kept, and its edges and middle are
/// repeated. A panel smaller than the border keeps the outer part of each corner. It costs its
/// area, so make it once and show it with an `Actor`. Throws `bad-argument` if `border` leaves no
/// middle.
[[nodiscard]] Sprite nine_slice(const Sprite& picture, Border border, Size size);

}  // namespace rastile
