#pragma once
#include <rastile/core/geometry.hpp>

#include <string>

namespace rastile::golden {

/// Such as `16 x 16 at (32, 0)`.
[[nodiscard]] std::string describe(Rect rect);

}  // namespace rastile::golden
