#pragma once
#include <rastile/runtime/film.hpp>

namespace rastile {

/// A film of a bare map: the camera waits at its centre, scrolls round a triangle, then jumps to
/// two opposite corners.
[[nodiscard]] Film make_tour(World world);

}  // namespace rastile
