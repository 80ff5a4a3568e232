#pragma once
#include <rastile/core/geometry.hpp>

/// The random numbers of LDtk's rules. The editor runs on JavaScript, where every number is a
/// double and only bit operations wrap to 32 bits. These round as it does, by IEEE 754 alone.
namespace rastile::ldtk {

/// From 0 to `count` - 1, which must be positive.
[[nodiscard]] int cell_random(std::int64_t seed, Point cell, int count) noexcept;

/// The sum of the octaves. LDtk divides it by their weights, and then looks only at its sign. The
/// last octave's position must fit in 63 bits.
[[nodiscard]] double perlin_noise(std::int64_t seed, Vec2 position, int octaves) noexcept;

}  // namespace rastile::ldtk
