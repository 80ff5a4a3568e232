#pragma once
#include "ldtk/values.hpp"

namespace rastile::ldtk {

/// Of a tile, and of a stack.
inline constexpr std::size_t most_frames = 256;

/// The animations that a tileset's custom data asks for, with `rastile.animate(4:150, 5, 6)`. One
/// that is faulty is reported and left out.
[[nodiscard]] std::map<std::uint32_t, std::vector<TileFrame>> read_tile_animations(
    Json tileset, const std::function<bool(std::uint32_t)>& has_tile, Reading& reading);

}  // namespace rastile::ldtk
