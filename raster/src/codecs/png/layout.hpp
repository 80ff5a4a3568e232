#pragma once
#include "codecs/pixel_palette.hpp"
#include "codecs/png/batches.hpp"

namespace rastile::codecs {

/// The values are PNG's.
enum class ColorType : std::uint8_t { rgb = 2, indexed = 3, rgba = 6 };

/// How a file stores its pixels, always at 8 bits a sample.
struct PngLayout {
    ColorType type = ColorType::rgba;
    PixelPalette palette;  ///< If indexed. In rising order, so translucent colours come first.

    [[nodiscard]] int pixel_bytes() const {
        return type == ColorType::indexed ? 1 : type == ColorType::rgb ? 3 : 4;
    }

    /// Writes `pixel_bytes()` for each pixel, with straight alpha.
    void convert(std::span<const Pixel> pixels, std::uint8_t* out) const;
};

/// Reads the picture to find the smallest layout that holds it. It stops at the 257th colour,
/// unless `prove_opaque` asks it to go on until the first translucent pixel.
[[nodiscard]] PngLayout choose_layout(Batches& picture, bool prove_opaque);

}  // namespace rastile::codecs
