#pragma once
#include <span>

#include "render/draw_list.hpp"

namespace rastile {

/// Replaces every pixel of a strip, which is within one band of one view. `bin` is that band's, as
/// `BandBins` gives it.
void paint_strip(const Canvas& strip, const DrawList& list, const View& view,
                 std::span<const Blit> bin, Color background);

}  // namespace rastile
