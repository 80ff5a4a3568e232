#pragma once
#include <rastile/runtime/effects.hpp>

#include <functional>
#include <vector>

#include "raster/canvas.hpp"

namespace rastile {

/// Whether pixels must be drawn off screen and post-processed before they reach the frame.
[[nodiscard]] inline bool is_filtered(const Effects& effects) {
    return effects.displacement || effects.mosaic != 1 || effects.wash.a != 0 || effects.dither ||
           effects.mask;
}

/// How far from a pixel the filters may look for its colour.
[[nodiscard]] int filter_spread(const Effects& effects);

/// The nearest colour of a palette for each step of the cube that `Kernels::dither` looks into.
void tabulate_nearest_colors(const Palette& palette, std::vector<Pixel>& table);

/// Displacement, mosaic, wash, dither and mask. Each works on small pieces that stay in the cache,
/// and a pixel's result does not depend on how the frame was cut.
struct Filters {
    const Effects& effects;
    const Pixel* nearest_colors;
    Rect viewport;  ///< No colour is taken from outside it.
    /// Draws what is to be filtered, onto a canvas that is clear.
    const std::function<void(const Canvas&)>& content;

    void paint(const Canvas& canvas, BlendMode blend) const;
};

}  // namespace rastile
