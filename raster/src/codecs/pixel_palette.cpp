#include "codecs/pixel_palette.hpp"

namespace rastile::codecs {

bool PixelPalette::add(std::span<const Pixel> pixels) {
    for (const Pixel pixel : pixels) {
        const std::size_t slot = slot_of(pixel);
        if (numbers_[slot] != vacant) [[likely]]
            continue;
        if (colors_.size() == 256) return false;
        pixels_[slot] = pixel;
        numbers_[slot] = static_cast<std::uint16_t>(colors_.size());
        colors_.push_back(pixel);
    }
    return true;
}

}  // namespace rastile::codecs
