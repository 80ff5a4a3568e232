#include "wording.hpp"

#include <fmt/core.h>

namespace rastile::golden {

std::string describe(Rect rect) {
    return fmt::format("{} x {} at ({}, {})", rect.width, rect.height, rect.x, rect.y);
}

}  // namespace rastile::golden
