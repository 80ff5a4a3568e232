#pragma once
#include <rastile/raster/sprite_sheet.hpp>

#include "core/json.hpp"

namespace rastile::aseprite {

/// A frame's pixels, which may have been trimmed.
struct SheetFrame {
    Sprite pixels;
    Point offset;  ///< Of `pixels` on the canvas.
    int duration_ms = 0;
};

/// What Aseprite's own files and its exported JSON both describe.
struct SheetContent {
    Size canvas;
    std::vector<SheetFrame> frames;
    std::vector<AnimationTag> tags;
    std::vector<Slice> slices;
};

/// `file` is the JSON's, beside which the image is.
[[nodiscard]] SheetContent read_export(Json root, const std::filesystem::path& file,
                                       const ImageOptions& options);

}  // namespace rastile::aseprite
