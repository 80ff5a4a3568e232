#include "runtime/crt.hpp"

#include <cstdlib>

namespace rastile {
namespace {

/// `share` is the part of `other`, in 256ths.
Pixel bled(Pixel own, Pixel other, std::uint32_t share) {
    const auto mix = [&](Pixel mask) {
        return ((own & mask) * (256 - share) + (other & mask) * share) >> 8 & mask;
    };
    return mix(0xFF00FF) | mix(0x00FF00);
}

}  // namespace

Crt::Crt(int scale) : scale_(scale), responses_(scale) {
    for (int row = 0; row < scale; ++row) {
        // The beam is a little above the middle, so that a scale of 2 has a light and a dark row.
        const double offset = (row + 0.5) / scale - 0.36;
        for (int level = 0; level < 256; ++level) {
            const double falloff = 2.5 - 1.5 * level / 255;
            const double light = level * 1.3 * (1 - falloff * offset * offset);
            responses_[row][0][level] = static_cast<std::uint8_t>(std::clamp(light, 0.0, 255.0));
            responses_[row][1][level] =
                static_cast<std::uint8_t>(std::clamp(light * 0.8, 0.0, 255.0));
        }
    }
}

Rect Crt::show(ConstImageView frame, Rect part, ImageView screen) {
    part = frame.bounds().intersected({part.x - 1, part.y, part.width + 2, part.height});
    const Rect area{part.x * scale_, part.y * scale_, part.width * scale_, part.height * scale_};
    beam_.resize(area.width);
    for (int y = part.y; y < part.bottom(); ++y) {
        const Pixel* source = frame.row(y);
        Pixel* lit = beam_.data();
        for (int x = part.x; x < part.right(); ++x) {
            const Pixel left = source[std::max(x - 1, 0)];
            const Pixel right = source[std::min(x + 1, frame.size.width - 1)];
            for (int step = 1 - scale_; step < scale_; step += 2) {
                *lit++ = bled(source[x], step < 0 ? left : right, 110 * std::abs(step) / scale_);
            }
        }
        for (int row = 0; row < scale_; ++row) {
            Pixel* out = screen.row(y * scale_ + row) + area.x;
            for (int first = 0; first < stripes; ++first) {
                const int stripe = (area.x + first) % stripes;
                const Response& red = responses_[row][stripe != 0 ? 1 : 0];
                const Response& green = responses_[row][stripe != 1 ? 1 : 0];
                const Response& blue = responses_[row][stripe != 2 ? 1 : 0];
                for (int x = first; x < area.width; x += stripes) {
                    const Pixel pixel = beam_[x];
                    out[x] = 0xFF000000 | Pixel{red[pixel >> 16]} << 16 |
                             Pixel{green[pixel >> 8 & 255]} << 8 | blue[pixel & 255];
                }
            }
        }
    }
    return area;
}

bool ScreenFilter::configure(Size frame, int scale, bool crt) {
    // Past this, the filter gains little, and the graphics card stretches it the rest of the way.
    constexpr int finest_crt = 4;
    const int crt_scale = crt ? std::clamp(scale, 2, finest_crt) : 1;
    if (frame == frame_ && crt_scale == (crt_ ? crt_->scale() : 1)) return false;
    frame_ = frame;
    crt_ = crt ? std::optional(Crt(crt_scale)) : std::nullopt;
    filtered_ = crt ? Image({frame.width * crt_scale, frame.height * crt_scale}) : Image();
    return true;
}

ScreenFilter::Part ScreenFilter::apply(ConstImageView frame, Rect part) {
    if (crt_) {
        part = crt_->show(frame, part, filtered_);
        frame = filtered_;
    }
    return {frame.cropped(part), part};
}

}  // namespace rastile
