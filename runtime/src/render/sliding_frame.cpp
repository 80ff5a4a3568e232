#include "render/sliding_frame.hpp"

#include <cstdlib>
#include <cstring>

namespace rastile {

bool SlidingFrame::resize(Size size) {
    if (size == size_) return false;

    constexpr int most_slack_pixels = 1 << 20;
    const int width = std::max(size.width, 1);
    const int slack_rows =
        std::min(size.height, most_slack_pixels / width) + ceil_div(4 * line_pixels, width);
    storage_ = Image({size.empty() ? 0 : width, size.height + slack_rows});
    size_ = size;
    slack_ = size.empty() ? 0 : std::int64_t{slack_rows} * width;
    start_ = slack_ / 2 & -line_pixels;
    return true;
}

std::int64_t SlidingFrame::slide(Point by) noexcept {
    const std::int64_t distance = std::int64_t{by.y} * size_.width + by.x;
    const std::int64_t wanted = start_ - distance;
    if (wanted >= 0 && wanted <= slack_) {
        start_ = wanted;
        return 0;
    }
    const Pixel* const from = view().pixels + std::max<std::int64_t>(-distance, 0);
    start_ = (slack_ / 2 & -line_pixels) + (wanted & (line_pixels - 1));
    const std::int64_t kept = size_.area() - std::abs(distance);
    std::memmove(view().pixels + std::max<std::int64_t>(distance, 0), from, kept * sizeof(Pixel));
    return kept;
}

void SlidingFrame::align(int column) noexcept {
    if (size_.empty()) return;
    start_ =
        (std::min(start_, slack_ - line_pixels) & -line_pixels) + (-column & (line_pixels - 1));
}

std::int64_t slide_in_place(ImageView pixels, Point by) noexcept {
    const Rect kept = pixels.bounds().intersected(pixels.bounds().moved(by));
    for (int done = 0; done < kept.height; ++done) {
        const int y = by.y > 0 ? kept.bottom() - 1 - done : kept.y + done;
        std::memmove(&pixels.at(kept.x, y), &pixels.at(kept.x - by.x, y - by.y),
                     kept.width * sizeof(Pixel));
    }
    return kept.area();
}

}  // namespace rastile
