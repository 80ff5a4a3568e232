#pragma once
#include <rastile/core/limits.hpp>
#include <rastile/raster/color.hpp>

#include <filesystem>
#include <vector>

namespace rastile {

/// Loads a palette: a GIMP `.gpl`; a JASC, RIFF or raw `.pal`; or a `.hex` list with one colour per
/// line. The format is detected from the content. Throws `bad-palette`, or the same errors as
/// `load_image` if the file cannot be read.
[[nodiscard]] std::vector<Color> load_palette(const std::filesystem::path& file,
                                              const Limits& limits = {});

}  // namespace rastile
