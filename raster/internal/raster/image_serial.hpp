#pragma once
#include <rastile/raster/image.hpp>

namespace rastile {

/// Identifies an image's pixels. Unlike their address, the number is never reused. 0 if it is
/// empty.
struct detail::ImageSerial {
    [[nodiscard]] static std::uint64_t of(const Image& image) noexcept { return image.serial_; }
};
using detail::ImageSerial;

}  // namespace rastile
