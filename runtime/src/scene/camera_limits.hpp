#pragma once
#include <rastile/core/geometry.hpp>

namespace rastile {

/// The greatest zoom, and one over the least.
inline constexpr double greatest_zoom = 256;

inline constexpr int viewport_reach = 1 << 19;

[[nodiscard]] constexpr bool is_within_reach(Rect viewport) {
    return Rect::from_edges(-viewport_reach, -viewport_reach, viewport_reach, viewport_reach)
        .contains(viewport);
}

}  // namespace rastile
