#include "raster/resampler.hpp"

#include <algorithm>
#include <cmath>

namespace rastile {
namespace {

constexpr std::int64_t subpixels = 256;

/// Calls `visit(pixel, weight)` for each source pixel that a span touches.
template <class Visit>
void for_each_covered(AxisScale::Span span, const Visit& visit) {
    for (std::int64_t from = span.begin; from < span.end;) {
        const std::int64_t pixel = from / subpixels;
        const std::int64_t to = std::min(span.end, (pixel + 1) * subpixels);
        visit(static_cast<int>(pixel), static_cast<std::uint16_t>(to - from));
        from = to;
    }
}

}  // namespace

AxisScale::Span AxisScale::span(int index) const noexcept {
    if (!average) {
        // A centre that falls on an edge takes the earlier pixel, as in Tiled.
        const auto under = static_cast<std::int64_t>(std::ceil((index + 0.5) / factor)) - 1;
        const std::int64_t pixel = std::min<std::int64_t>(under, source_length - 1);
        return {pixel * subpixels, (pixel + 1) * subpixels};
    }
    const auto edge = [&](double at) { return std::llround(at * subpixels / factor); };
    const std::int64_t last = source_length * subpixels;
    const std::int64_t begin = std::min<std::int64_t>(edge(index), last - 1);
    return {begin, std::clamp<std::int64_t>(edge(index + 1.0), begin + 1, last)};
}

void Resampler::fill(int top, ImageView target, const SourceRow& source_row) {
    for (auto x = static_cast<int>(columns_.size()); x < target.size.width; ++x) {
        columns_.push_back(across_.span(x));
    }
    for (int y = 0; y < target.size.height; ++y) {
        const AxisScale::Span rows = down_.span(top + y);
        if (across_.average || down_.average) {
            average_row(rows, target.row(y), source_row);
            continue;
        }
        if (y > 0 && down_.span(top + y - 1).begin == rows.begin) {
            std::copy_n(target.row(y - 1), target.size.width, target.row(y));
            continue;
        }
        const Pixel* source = source_row(static_cast<int>(rows.begin / subpixels));
        std::transform(columns_.begin(), columns_.end(), target.row(y),
                       [&](AxisScale::Span column) { return source[column.begin / subpixels]; });
    }
}

void Resampler::add_rows(AxisScale::Span rows, const SourceRow& source_row) {
    const std::size_t channels = ceil_div(columns_.back().end, subpixels) * sizeof(Pixel);
    stacked_.assign(channels, 0);
    for_each_covered(rows, [&](int y, std::uint16_t height) {
        const auto* const source = reinterpret_cast<const std::uint8_t*>(source_row(y));
        std::uint32_t* const stacked = stacked_.data();
        // The product fits 16 bits, which lets the compiler multiply many at once.
        for (std::size_t n = 0; n < channels; ++n) {
            stacked[n] += static_cast<std::uint16_t>(source[n] * height);
        }
    });
    auto sum = sums_.begin();
    for (const AxisScale::Span column : columns_) {
        ChannelSums part = *sum;
        for_each_covered(column, [&](int x, std::uint64_t width) {
            for (std::size_t c = 0; c < part.size(); ++c)
                part[c] += stacked_[x * part.size() + c] * width;
        });
        *sum++ = part;
    }
}

// Averaging premultiplied channels keeps the colour of clear pixels out of the mix.
void Resampler::average_row(AxisScale::Span rows, Pixel* target, const SourceRow& source_row) {
    constexpr std::int64_t tallest_stack = UINT32_MAX / 255;
    sums_.assign(columns_.size(), {});
    for (std::int64_t from = rows.begin; from < rows.end; from += tallest_stack) {
        add_rows({from, std::min(rows.end, from + tallest_stack)}, source_row);
    }
    auto* channel = reinterpret_cast<std::uint8_t*>(target);
    for (std::size_t x = 0; x < columns_.size(); ++x) {
        const auto weight = static_cast<std::uint64_t>((columns_[x].end - columns_[x].begin) *
                                                       (rows.end - rows.begin));
        for (const std::uint64_t sum : sums_[x]) {
            *channel++ = static_cast<std::uint8_t>((sum + weight / 2) / weight);
        }
    }
}

Rect Resampler::source_of(Rect result) const noexcept {
    const auto first = [](AxisScale::Span span) {
        return static_cast<int>(span.begin / subpixels);
    };
    const auto end = [](AxisScale::Span span) {
        return static_cast<int>(ceil_div(span.end, subpixels));
    };
    return Rect::from_edges(first(across_.span(result.x)), first(down_.span(result.y)),
                            end(across_.span(result.right() - 1)),
                            end(down_.span(result.bottom() - 1)));
}

Rect Resampler::result_of(Rect source) const noexcept {
    return Rect::from_edges(snap(source.x * across_.factor), snap(source.y * down_.factor),
                            -snap(-source.right() * across_.factor),
                            -snap(-source.bottom() * down_.factor));
}

}  // namespace rastile
