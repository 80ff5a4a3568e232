#pragma once
#include <rastile/raster/image.hpp>

#include <array>
#include <span>
#include <vector>

namespace rastile::codecs {

/// Up to 256 distinct pixels, numbered in the order they were added.
class PixelPalette {
public:
    PixelPalette() { numbers_.fill(vacant); }

    /// False, and nothing more is added, at the 257th colour.
    bool add(std::span<const Pixel> pixels);

    [[nodiscard]] std::span<const Pixel> colors() const { return colors_; }

    /// Only meaningful for a pixel that was added.
    [[nodiscard]] std::uint8_t number_of(Pixel pixel) const {
        return static_cast<std::uint8_t>(numbers_[slot_of(pixel)]);
    }

private:
    static constexpr int slot_bits = 12;  ///< So sparse that few colours share a first slot.
    static constexpr std::uint16_t vacant = 256;

    [[nodiscard]] std::size_t slot_of(Pixel pixel) const {
        std::size_t slot = pixel * 0x9E3779B1U >> (32 - slot_bits);
        while (pixels_[slot] != pixel && numbers_[slot] != vacant)
            slot = (slot + 1) % pixels_.size();
        return slot;
    }

    std::vector<Pixel> colors_;
    std::array<Pixel, 1 << slot_bits> pixels_{};
    std::array<std::uint16_t, 1 << slot_bits> numbers_;
};

}  // namespace rastile::codecs
