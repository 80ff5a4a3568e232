#pragma once
#include <cstdint>

namespace rastile {

/// Bounds on what a file may ask for, well above real use. Each is checked before the memory is
/// taken, and passing one is the error `limit-exceeded`.
struct Limits {
    std::int64_t cells = 1 << 27;            ///< In all the layers of one input.
    std::int64_t image_pixels = 1 << 27;     ///< In one image that is read.
    std::int64_t expanded_bytes = 1 << 29;   ///< Of one file, or data unpacked from it.
    std::int64_t output_pixels = 1LL << 32;  ///< In one image that is written.
    int nesting = 200;                       ///< Of groups, elements or values.
};

}  // namespace rastile
