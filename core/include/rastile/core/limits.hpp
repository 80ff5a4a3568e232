#pragma once
#include <cstdint>

namespace rastile {

/// Bounds on what a file may ask for, well above real use. Passing one is the error
/// `limit-exceeded`, which comes before the memory is taken, and names the flag given here.
struct Limits {
    /// In all the layers of one input. `--max-cells`
    std::int64_t cells = 1 << 27;
    /// In one image that is read. Reading also stops once an input's images add up to twice this,
    /// or twice the default if that is more. `--max-image-pixels`
    std::int64_t image_pixels = 1 << 27;
    /// Of one file, and of all that is unpacked from one input. `--max-bytes`
    std::int64_t expanded_bytes = 1 << 29;
    /// In a `MapPicture` or a film's frame. `--max-output-pixels`
    std::int64_t output_pixels = 1LL << 32;
    /// Of groups, elements or values. In Tiled's files, 1,000 is the most. `--max-nesting`
    int nesting = 200;
};

}  // namespace rastile
