#pragma once
#include "runtime/picture_source.hpp"

namespace rastile {

/// The world pixels of a whole picture, by tmxrasterizer's rules.
[[nodiscard]] Rect picture_area(const World& world);

/// Applies the region and the scale. `cell` is empty if there is none for `tile_size` to go by.
/// `file` is for diagnostics. If `content` is given, it gives the `content_areas`, which are asked
/// for only if the picture is shrunk.
[[nodiscard]] Framing frame_picture(Rect whole, Size cell, const PictureOptions& options,
                                    const std::string& file,
                                    const std::function<std::vector<Rect>()>& content = {});

}  // namespace rastile
