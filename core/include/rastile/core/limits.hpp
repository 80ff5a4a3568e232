#pragma once
#include <cstdint>

namespace rastile {

/// Size limits for loading files, so that a damaged one cannot use up memory. The defaults are well
/// above real use. Exceeding one throws `limit-exceeded` before allocating, and the error names the
/// flag given here.
struct Limits {
    /// The number of cells in all the layers of one input. `--max-cells`
    std::int64_t cells = 1 << 27;
    /// The number of pixels in one image that is read. Reading also stops once an input's images
    /// add up to twice this, or twice the default if that is more. `--max-image-pixels`
    std::int64_t image_pixels = 1 << 27;
    /// The size of one file, and of all that is decompressed from one input. `--max-bytes`
    std::int64_t expanded_bytes = 1 << 29;
    /// The number of pixels in a `MapPicture` or a scene file's frame. `--max-output-pixels`
    std::int64_t output_pixels = 1LL << 32;
    /// The nesting depth of groups, elements or values; at most 1,000 in Tiled's files.
    /// `--max-nesting`
    int nesting = 200;
};

}  // namespace rastile
