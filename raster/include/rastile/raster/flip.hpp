#pragma once
#include <rastile/core/geometry.hpp>

#include <cstdint>

namespace rastile {

/// Flip flags, which combine into the eight ways to mirror an image and rotate it by right angles.
/// `diagonal` (swap x and y) applies first, then `horizontal`, then `vertical`. The bits are in the
/// same order as the top three bits of a Tiled gid.
enum class Flip : std::uint8_t { none = 0, diagonal = 1, vertical = 2, horizontal = 4 };

[[nodiscard]] constexpr Flip operator|(Flip a, Flip b) noexcept {
    return static_cast<Flip>(static_cast<int>(a) | static_cast<int>(b));
}

[[nodiscard]] constexpr bool has(Flip flips, Flip one) noexcept {
    return (static_cast<int>(flips) & static_cast<int>(one)) != 0;
}

/// The single flip equal to applying `first` and then `second`.
[[nodiscard]] constexpr Flip compose(Flip first, Flip second) noexcept {
    int bits = static_cast<int>(first);
    // Moving a transpose ahead of the mirrors exchanges them.
    if (has(second, Flip::diagonal)) bits = (bits & 1) | (bits & 2) << 1 | (bits & 4) >> 1;
    return static_cast<Flip>(bits ^ static_cast<int>(second));
}

/// The size of an image after flipping.
[[nodiscard]] constexpr Size flipped(Size size, Flip flip) noexcept {
    return has(flip, Flip::diagonal) ? Size{size.height, size.width} : size;
}

/// Where `part` of an image of size `whole` ends up after the image is flipped.
[[nodiscard]] constexpr Rect flipped(Rect part, Size whole, Flip flip) noexcept {
    if (has(flip, Flip::diagonal)) part = {part.y, part.x, part.height, part.width};
    whole = flipped(whole, flip);
    if (has(flip, Flip::horizontal)) part.x = whole.width - part.right();
    if (has(flip, Flip::vertical)) part.y = whole.height - part.bottom();
    return part;
}

}  // namespace rastile
