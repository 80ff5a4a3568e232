#pragma once
#include <rastile/raster/image.hpp>

#include <span>

namespace rastile::codecs {

/// Opaque pixels as at most `most` colours, up to 256. They are exact if that many suffice.
[[nodiscard]] Indexing reduce_colors(std::span<const Pixel> pixels, std::size_t most);

}  // namespace rastile::codecs
