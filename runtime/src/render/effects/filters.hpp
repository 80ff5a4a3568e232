#pragma once
#include <rastile/runtime/effects.hpp>

#include <functional>
#include <vector>

#include "raster/canvas.hpp"

namespace rastile {

/// Whether pixels must be post-processed.
[[nodiscard]] inline bool is_filtered(const Effects& effects) {
    return effects.displacement || effects.mosaic != 1 || effects.wash.a != 0 || effects.dither ||
           effects.mask;
}

/// How far from a pixel the filters may look for its colour.
[[nodiscard]] int filter_spread(const Effects& effects);

/// The nearest colour of a palette for each step of the cube that `Kernels::dither` looks into.
void tabulate_nearest_colors(const Palette& palette, std::vector<Pixel>& table);

/// Displacement, mosaic, wash, dither and mask. A pixel's result does not depend on how the frame
/// was cut.
struct Filters {
    const Effects& effects;
    const Pixel* nearest_colors;
    Rect viewport;  ///< No colour is taken from outside it.
    /// Draws what is to be filtered.
    const std::function<void(const Canvas&)>& content;

    /// Blends the result onto the canvas. The content is given a canvas that is clear.
    void paint(const Canvas& canvas, BlendMode blend) const;
    /// Replaces the canvas with the result, working in place, so the content must replace all of
    /// its own. With a mask, the result has the backdrop behind it, and the pixels that lie outside
    /// an uninverted one are left alone.
    void replace(const Canvas& canvas) const;
};

}  // namespace rastile
