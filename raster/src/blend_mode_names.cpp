#include "raster/blend_mode_names.hpp"

#include <rastile/raster/paint.hpp>

namespace rastile {

std::string_view to_string(BlendMode mode) noexcept {
    return blend_mode_names[static_cast<std::size_t>(mode)];
}

}  // namespace rastile
