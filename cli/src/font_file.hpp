#pragma once
#include "font_baker.hpp"

namespace rastile::cli {

/// Writes a BMFont in text format, and its pages beside it as `NAME_0.png` and so on.
void save_bmfont(const std::filesystem::path& file, const BakedFont& font, bool smooth);

}  // namespace rastile::cli
