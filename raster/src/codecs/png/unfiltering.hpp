#pragma once
#include <rastile/core/geometry.hpp>

#include <cstdint>
#include <span>

namespace rastile::codecs {

/// Undoes the filters of a PNG's rows in place, as far as the pixels of `areas` depend on them.
/// Each row is `pitch` bytes, of which the first names its filter. Throws `bad-image` if any row
/// names an unknown one. One more byte must be readable after `rows`.
void unfilter(std::span<std::uint8_t> rows, std::size_t pitch, std::size_t pixel_bytes,
              std::span<const Rect> areas);

}  // namespace rastile::codecs
