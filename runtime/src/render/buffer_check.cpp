#include "render/buffer_check.hpp"

#include <algorithm>

namespace rastile {
namespace {

std::optional<Point> find_other_pixel(ConstImageView frame, std::span<const Rect> areas,
                                      Pixel usual) {
    for (const Rect area : areas) {
        for (int y = area.y; y < area.bottom(); ++y) {
            const Pixel* const row = &frame.at(area.x, y);
            const Pixel* const other =
                std::find_if(row, row + area.width, [=](Pixel pixel) { return pixel != usual; });
            if (other != row + area.width) return Point{area.x + static_cast<int>(other - row), y};
        }
    }
    return std::nullopt;
}

}  // namespace

void BufferCheck::note(ConstImageView frame, std::uint64_t image_serial,
                       std::span<const Rect> changed) {
    image_serial_ = image_serial;
    if (changed.empty()) return;
    const Pixel usual = frame.at(0, 0);
    const bool was_all_usual = is_one_color_ && samples_.front().pixel == usual;
    const Rect last_other = frame.bounds().intersected(Rect::at(samples_.back().at, {1, 1}));
    constexpr std::int64_t spread = 16;
    std::optional<Point> other;
    for (std::int64_t index = 0; index < spread; ++index) {
        // The first is the buffer's first pixel, which an allocator overwrites on freeing it.
        const Point at{static_cast<int>(index * 7 % spread * frame.size.width / spread),
                       static_cast<int>(index * frame.size.height / spread)};
        samples_[index] = {at, frame.at(at.x, at.y)};
        if (samples_[index].pixel != usual) other = at;
    }
    const Rect whole = frame.bounds();
    if (!other) other = find_other_pixel(frame, {&last_other, 1}, usual);
    if (!other) other = find_other_pixel(frame, changed, usual);
    if (!other && !was_all_usual) other = find_other_pixel(frame, {&whole, 1}, usual);
    is_one_color_ = !other;
    const Point at = other.value_or(Point{});
    samples_.back() = {at, frame.at(at.x, at.y)};
}

bool BufferCheck::is_same(ConstImageView frame, std::uint64_t image_serial) const {
    if (image_serial != 0 && image_serial_ != 0) return image_serial == image_serial_;
    return frame.size.empty() || std::ranges::all_of(samples_, [&](const Sample& sample) {
               return frame.at(sample.at.x, sample.at.y) == sample.pixel;
           });
}

}  // namespace rastile
