#pragma once
#include "codecs/aseprite/document.hpp"

namespace rastile::aseprite {

/// Lays `source` over `target`, as a layer with that blend mode.
void blend_layer(Image& target, Image source, Point corner, std::uint8_t opacity, Blend blend);

}  // namespace rastile::aseprite
