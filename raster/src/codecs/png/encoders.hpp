#pragma once
#include "codecs/png/layout.hpp"

namespace rastile::codecs {

/// Holds the whole picture, and leaves the work to lodepng and libdeflate.
void encode_whole_png(Batches& picture, const PngLayout& layout, Compression compression,
                      const ByteSink& sink);

/// Deflates bands side by side, and writes each as a chunk of one zlib stream. libdeflate packs
/// only a whole stream from one buffer, which is why `deflate/` has a compressor of its own.
void encode_banded_png(Batches& picture, const PngLayout& layout, Compression compression,
                       const ByteSink& sink, bool tries_filters = true);

}  // namespace rastile::codecs
