#pragma once
#include <rastile/raster/flip.hpp>

#include <cstdint>

namespace rastile {

/// The value of a cell, encoded like a Tiled gid: a tile id in the low 28 bits, and four flag bits.
/// Id 0 is an empty cell.
using Tile = std::uint32_t;

inline constexpr Tile no_tile = 0;
inline constexpr Tile tile_flip_horizontal = 0x80000000;
inline constexpr Tile tile_flip_vertical = 0x40000000;
inline constexpr Tile tile_flip_diagonal = 0x20000000;  ///< On a hexagonal map, 60° clockwise.
inline constexpr Tile tile_turn_120 = 0x10000000;       ///< Rotates by 120°. Hexagonal maps only.
inline constexpr Tile max_tile_id = 0x0FFFFFFF;

[[nodiscard]] constexpr std::uint32_t tile_id(Tile tile) noexcept {
    return tile & max_tile_id;
}

[[nodiscard]] constexpr Flip tile_flip(Tile tile) noexcept {
    return static_cast<Flip>(tile >> 29);
}

[[nodiscard]] constexpr Tile make_tile(std::uint32_t id, Flip flip = Flip::none) noexcept {
    return id | static_cast<Tile>(flip) << 29;
}

}  // namespace rastile
