#pragma once
#include <span>

#include "codecs/deflate/matchers.hpp"
#include "codecs/png/format.hpp"

namespace rastile::codecs {

/// Rewrites unfiltered rows with the Up or the Paeth filter. `above` is the row before the first.
void apply_filter(Scanlines& lines, RowFilter filter, std::span<const std::uint8_t> above);

}  // namespace rastile::codecs
