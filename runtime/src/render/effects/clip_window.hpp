#pragma once
#include <rastile/runtime/effects.hpp>

#include <functional>

namespace rastile {

/// Calls `visit` with rectangles that do not overlap, and together are all that the window shows
/// of `area`. A round window holds the pixels whose centres are within its ellipse.
void for_each_shown_part(const ClipWindow& window, Rect area,
                         const std::function<void(Rect)>& visit);

}  // namespace rastile
