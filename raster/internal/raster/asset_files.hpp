#pragma once
#include <rastile/raster/font.hpp>
#include <rastile/raster/image_file.hpp>

#include <vector>

namespace rastile {

/// `load_font` and `load_palette`, from any source of files and with warnings. They use no colour
/// key.
[[nodiscard]] std::shared_ptr<const Font> read_font(const std::filesystem::path& file,
                                                    const ImageOptions& options);
[[nodiscard]] std::vector<Color> read_palette(const std::filesystem::path& file,
                                              const ImageOptions& options);

}  // namespace rastile
