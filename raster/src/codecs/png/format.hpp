#pragma once
#include <string_view>

namespace rastile::codecs {

inline constexpr std::string_view png_signature = "\x89PNG\r\n\x1a\n";

}  // namespace rastile::codecs
