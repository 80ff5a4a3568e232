#pragma once
#include <rastile/tilemap/map.hpp>

#include <string>

namespace rastile {

/// How many tiles stand in for a tileset that does not say how many it has.
inline constexpr std::uint32_t guessed_tile_count = 1 << 16;

/// The tile that stands for any that no tileset has.
inline constexpr Tile marker_tile = max_tile_id;

/// `count` markers, in place of tiles that could not be read.
[[nodiscard]] std::shared_ptr<const Sheet> stand_in_sheet(Size tile, std::uint32_t count,
                                                          SheetOptions options);

/// The map's tileset of `marker_tile`, which is added if the map lacks it. It is the last.
const Tileset& marker_tileset(Map& map);

/// A map that is all markers, in place of one of that size in pixels that could not be read.
[[nodiscard]] Map stand_in_map(const std::filesystem::path& file, std::string name, Size size);

}  // namespace rastile
