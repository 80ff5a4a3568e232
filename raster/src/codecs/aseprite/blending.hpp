#pragma once
#include "codecs/aseprite/document.hpp"

namespace rastile::aseprite {

/// `front` over `back`, as a layer with that opacity and blend mode. It works in straight alpha and
/// rounds as Aseprite does.
[[nodiscard]] Color blend_pixel(Color back, Color front, std::uint8_t opacity, Blend blend);

}  // namespace rastile::aseprite
