#pragma once
#include <rastile/raster/font.hpp>

namespace rastile {

/// For a font that names none: its U+FFFD, else its `?`, else a hollow box that fills `room`.
[[nodiscard]] Glyph fallback_glyph(const Font& font, Size room);

}  // namespace rastile
