#pragma once
#include "runtime/picture_source.hpp"

namespace rastile {

/// The world pixels of a whole picture, by tmxrasterizer's rules.
[[nodiscard]] Rect picture_area(const World& world);

/// Applies the region and the scale. `cell` is empty if there is none for `tile_size` to go by.
/// `file` is for diagnostics.
[[nodiscard]] Framing frame_picture(Rect whole, Size cell, const PictureOptions& options,
                                    const std::string& file);

}  // namespace rastile
