#pragma once
#include <rastile/raster/image_file.hpp>

#include "codecs/deflate/matchers.hpp"
#include "codecs/png/layout.hpp"

namespace rastile::codecs {

/// Filters spoil the repeats in tile art, and rescue photographs and gradients. So data is first
/// packed as it is, and this says whether to try again with a filter.
[[nodiscard]] bool worth_filtering(const PngLayout& layout, Compression compression,
                                   std::size_t plain_bytes, std::size_t packed_bytes);

/// Rewrites unfiltered rows with the Paeth filter. The first gets Sub, which needs no row above.
void apply_filter(Scanlines& lines);

}  // namespace rastile::codecs
