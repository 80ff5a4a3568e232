#pragma once
#include "runtime/picture_source.hpp"

namespace rastile {

/// Rectangles of the world, outside which its maps draw nothing. They can overlap, and are
/// generous. The cost follows the chunks and objects that there are.
[[nodiscard]] std::vector<Rect> content_areas(const World& world, const PictureOptions& options);

/// The squares of `frame` that `areas` touch, row by row.
[[nodiscard]] std::vector<Point> squares_touched(std::span<const Rect> areas, Rect frame);

/// Whether the squares with content are at most a third of the area, and at most `most_pixels`.
[[nodiscard]] bool is_mostly_empty(Rect area, std::span<const Rect> content,
                                   std::int64_t most_pixels);

}  // namespace rastile
