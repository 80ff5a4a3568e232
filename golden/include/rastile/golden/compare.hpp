#pragma once
#include <rastile/raster/image.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace rastile::golden {

/// What a comparison lets pass. By default, nothing.
struct Tolerance {
    int channel = 0;  ///< A pixel differs if a premultiplied channel (0 to 255) is off by more.
    std::int64_t pixels = 0;  ///< This many pixels may differ.
    std::vector<Rect> masks;  ///< Pixels within these are not compared.

    [[nodiscard]] bool exact() const noexcept {
        return channel == 0 && pixels == 0 && masks.empty();
    }
};

/// Differing pixels that lie close together.
struct Region {
    Rect bounds;
    std::int64_t pixels = 0;
};

/// Such as `12 pixels differ within 4 x 4 at (32, 0)`.
[[nodiscard]] std::string to_string(const Region& region);

/// Which pixels of two pictures differ. Their top-left corners are laid together, and a pixel that
/// only one of them has differs. It takes a byte a pixel, and none if the pictures are equal. It
/// keeps no view of either.
class Difference {
public:
    Difference(ConstImageView expected, ConstImageView actual, const Tolerance& tolerance = {});

    /// True if the sizes are equal, and no more pixels differ than the tolerance allows.
    [[nodiscard]] bool tolerable() const noexcept { return tolerable_; }
    /// How many differ.
    [[nodiscard]] std::int64_t pixels() const noexcept { return pixels_; }
    /// Around the differing pixels. Zeroed if there are none.
    [[nodiscard]] Rect bounds() const noexcept { return bounds_; }
    /// Whether it differs. It may be anywhere.
    [[nodiscard]] bool at(Point pixel) const noexcept;

    /// From top to bottom. Pixels less than 8 apart always share a region.
    [[nodiscard]] std::vector<Region> regions() const;
    /// A faint grey copy of `actual` with the differing pixels in magenta, large enough for both.
    [[nodiscard]] Image picture(ConstImageView actual) const;

private:
    Size size_;
    std::vector<std::uint8_t> differs_;
    std::int64_t pixels_ = 0;
    Rect bounds_;
    bool tolerable_ = true;
};

/// The colour of a differing pixel in `Difference::picture`.
inline constexpr Pixel difference_color = 0xFFFF00FF;

}  // namespace rastile::golden
