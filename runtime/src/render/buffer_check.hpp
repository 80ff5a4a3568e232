#pragma once
#include <rastile/raster/image.hpp>

#include <array>
#include <optional>
#include <span>

namespace rastile {

/// Tells a caller's buffer from a new one that happens to have its address.
///
/// An `Image` is known by its serial number. Any other buffer is known by a few of its pixels,
/// which are of two colours unless the whole frame is of one, so none that was just filled passes.
class BufferCheck {
public:
    /// After drawing. `image_serial` is 0 if it is not known.
    void note(ConstImageView frame, std::uint64_t image_serial, std::span<const Rect> changed);
    /// For a buffer of the same address, size and stride.
    [[nodiscard]] bool is_same(ConstImageView frame, std::uint64_t image_serial) const;

private:
    struct Sample {
        Point at;
        Pixel pixel = 0;
    };

    std::uint64_t image_serial_ = 0;
    /// Spread over the frame, but for the last, which is one that differs if the others do not.
    std::array<Sample, 17> samples_;
    bool is_one_color_ = false;
};

}  // namespace rastile
