#pragma once
#include <rastile/core/geometry.hpp>

#include <cmath>

namespace rastile {

[[nodiscard]] constexpr double dot(Vec2 a, Vec2 b) noexcept {
    return a.x * b.x + a.y * b.y;
}

/// A vector's length. Unlike `std::hypot`, it is the same on every machine, in code built with
/// `-ffp-contract=off`.
[[nodiscard]] inline double length(Vec2 vector) noexcept {
    return std::sqrt(dot(vector, vector));
}

/// The vector scaled to length 1. A zero vector stays zero.
[[nodiscard]] inline Vec2 normalized(Vec2 vector) noexcept {
    const double size = length(vector);
    return size == 0 ? Vec2{} : Vec2{vector.x / size, vector.y / size};
}

}  // namespace rastile
