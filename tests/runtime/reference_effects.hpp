#pragma once
#include <rastile/runtime/effects.hpp>

#include <functional>

// Effects as the manual defines them, one pixel at a time, with no code of the renderer's.
// `--no-cache` shares the renderer's effects and sampler, so this is what judges those.
namespace rastile::test::reference {

/// The pixel at a point of the frame.
using Picture = std::function<Pixel(Point)>;

[[nodiscard]] Pixel over(Pixel source, Pixel target);

/// A pixel of an indexed image, in the palette of a row of the frame. Clear outside the image.
[[nodiscard]] Pixel recolored(const Image& image, Point at, const Effects& effects, int row,
                              std::int64_t time_ms);

/// How far the scroll tables move what shows at a point of the frame.
[[nodiscard]] Point scroll_at(const Effects& effects, Point at);

/// The pixel of a map of this size, placed at `origin`, that shows at a point of the frame.
[[nodiscard]] std::optional<Point> sampled(const Effects& effects, Size map, Point origin,
                                           Point at);

[[nodiscard]] Pixel faded_by_row(Pixel pixel, const Effects& effects, int row);

/// Displacement, mosaic, wash, dither and mask.
[[nodiscard]] Pixel filtered(const Picture& picture, const Effects& effects, Size frame, Point at);

[[nodiscard]] bool window_shows(const Effects& effects, Point at);

}  // namespace rastile::test::reference
