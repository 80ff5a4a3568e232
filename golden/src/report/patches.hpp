#pragma once
#include "pictures/comparison.hpp"

namespace rastile::golden {

/// A part of two pictures that is small enough for a browser. A large picture is shown as a coarse
/// overview, with a patch at full size on each region that differs.
struct Patch {
    Rect bounds;
    int step = 1;  ///< It has every `step`th pixel of every `step`th row.
    Image expected;
    Image actual;
    Image mask;  ///< `difference_color` where any pixel differs. Empty unless both sides exist.
};

/// The overview comes first, if there is one. Every cluster's seed is in a patch at full size.
[[nodiscard]] std::vector<Patch> cut_patches(const Picture& expected, const Picture& actual,
                                             const Tolerance& tolerance,
                                             std::span<const Cluster> clusters);

}  // namespace rastile::golden
