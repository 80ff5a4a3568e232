#pragma once
#include <rastile/raster/image.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace rastile::golden {

/// How much two images may differ and still match. By default they must be identical.
struct Tolerance {
    int channel = 0;          ///< The error allowed in each premultiplied channel, from 0 to 255.
    std::int64_t pixels = 0;  ///< How many pixels may differ by more than that.
    std::vector<Rect> masks;  ///< Areas that are not compared.

    [[nodiscard]] bool exact() const noexcept {
        return channel == 0 && pixels == 0 && masks.empty();
    }
};

/// A cluster of differing pixels.
struct Region {
    Rect bounds;
    std::int64_t pixels = 0;
};

/// Such as `12 pixels differ within 4 x 4 at (32, 0)`.
[[nodiscard]] std::string to_string(const Region& region);

/// A pixel-by-pixel comparison of two images, aligned at their top-left corners. A pixel that only
/// one image has counts as different. It uses one byte per pixel (none if the images are equal),
/// and keeps no reference to either image.
class Difference {
public:
    Difference(ConstImageView expected, ConstImageView actual, const Tolerance& tolerance = {});

    /// True if the sizes are equal, and no more pixels differ than the tolerance allows.
    [[nodiscard]] bool tolerable() const noexcept { return tolerable_; }
    /// The number of differing pixels.
    [[nodiscard]] std::int64_t pixels() const noexcept { return pixels_; }
    /// The bounding box of the differing pixels, or all zeros if there are none.
    [[nodiscard]] Rect bounds() const noexcept { return bounds_; }
    /// Whether this pixel differs. It may be outside the images.
    [[nodiscard]] bool at(Point pixel) const noexcept;

    /// The clusters, from top to bottom. Pixels less than 8 apart are always in the same one.
    [[nodiscard]] std::vector<Region> regions() const;
    /// A diff image large enough for both: `actual` in faint grey, with differing pixels in
    /// magenta.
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
