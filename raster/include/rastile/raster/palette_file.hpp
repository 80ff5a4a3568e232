#pragma once
#include <rastile/core/limits.hpp>
#include <rastile/raster/color.hpp>

#include <filesystem>
#include <vector>

namespace rastile {

/// Reads a palette: GIMP's `.gpl`; a JASC, RIFF or raw `.pal`; or a `.hex` list with a colour on
/// each line. Content decides which. Throws `bad-palette`, or as `load_image` does for a file
/// that cannot be read.
[[nodiscard]] std::vector<Color> load_palette(const std::filesystem::path& file,
                                              const Limits& limits = {});

}  // namespace rastile
