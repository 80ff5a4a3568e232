#pragma once
#include <rastile/raster/image.hpp>

namespace rastile {

/// A framebuffer that scrolls without copying. Its rows have no gap between them, so moving every
/// pixel by (dx, dy) is moving the frame's start by dy × width + dx within a larger buffer. What
/// wraps round the end of a row is the strip that has to be painted anyway.
class SlidingFrame {
public:
    /// Returns true if the size is new, which loses the pixels.
    bool resize(Size size);
    [[nodiscard]] ImageView view() noexcept {
        return {storage_.view().pixels + start_, size_, size_.width};
    }

    /// Moves the pixels. Returns how many were copied, which is none until the slack runs out.
    std::int64_t slide(Point by) noexcept;
    /// Loses the pixels, and puts a column at the start of a cache line, where tiles are quickest
    /// to draw.
    void align(int column) noexcept;

private:
    static constexpr int line_pixels = 16;

    Size size_;
    Image storage_;
    std::int64_t slack_ = 0;
    std::int64_t start_ = 0;  ///< From 0 to `slack_`.
};

/// Moves the pixels of any buffer. Returns how many were copied.
std::int64_t slide_in_place(ImageView pixels, Point by) noexcept;

}  // namespace rastile
