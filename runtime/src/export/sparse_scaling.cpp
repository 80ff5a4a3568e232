#include "export/sparse_scaling.hpp"

#include <algorithm>
#include <array>

namespace rastile {
namespace {

constexpr std::int64_t span_unit = 256;  // Of `AxisScale::Span`, in a pixel.

/// Calls `visit(pixel, weight)` for each of `length` pixels from `first` that a span covers.
template <class Visit>
void for_each_within(AxisScale::Span span, int first, int length, const Visit& visit) {
    const std::int64_t end = std::min(span.end, (std::int64_t{first} + length) * span_unit);
    for (std::int64_t from = std::max(span.begin, first * span_unit); from < end;) {
        const std::int64_t to = std::min(end, (from / span_unit + 1) * span_unit);
        visit(static_cast<int>(from / span_unit - first), to - from);
        from = to;
    }
}

/// Some rows of the result, as each channel's weighted difference from the background.
class SparseStrip {
public:
    SparseStrip(PictureSource& source, Rect area)
        : source_(source),
          area_(area),
          sums_(area.area()),
          background_(premultiply(source.scene().background())) {}

    /// Draws a part of the source that no earlier part overlaps.
    void add(Rect part) {
        pixels_.resize(part.area());
        source_.draw(part.origin(), {pixels_.data(), part.size(), part.width});
        const Rect near = source_.resampler.result_of(part);
        const Rect reached =
            area_.intersected({near.x - 1, near.y - 1, near.width + 2, near.height + 2});
        for (int y = reached.y; y < reached.bottom(); ++y) {
            const std::int64_t height = stack_rows(source_.framing.down.span(y), part);
            for (int x = reached.x; x < reached.right(); ++x) {
                Sums& sums = sums_[std::size_t{1} * (y - area_.y) * area_.width + x];
                for_each_within(source_.framing.across.span(x), part.x, part.width,
                                [&](int column, std::int64_t width) {
                                    for (std::size_t c = 0; c < sums.size(); ++c) {
                                        sums[c] += (stacked_[column * sums.size() + c] -
                                                    height * background(c)) *
                                                   width;
                                    }
                                });
            }
        }
    }

    void write(ImageView target) const {
        const auto length = [](AxisScale::Span span) { return span.end - span.begin; };
        auto sums = sums_.begin();
        for (int y = 0; y < area_.height; ++y) {
            const std::int64_t height = length(source_.framing.down.span(area_.y + y));
            std::fill_n(target.row(y), area_.width, background_);
            for (int x = 0; x < area_.width; ++x, ++sums) {
                if (*sums == Sums{}) continue;
                // A weight too large to hold would round every difference away.
                const std::int64_t width = length(source_.framing.across.span(x));
                if (width > INT64_MAX / 2 / height) continue;
                const std::int64_t weight = width * height;
                auto* const channels = reinterpret_cast<std::uint8_t*>(&target.at(x, y));
                for (std::size_t c = 0; c < sums->size(); ++c) {
                    channels[c] += floor_div((*sums)[c] + weight / 2, weight);
                }
            }
        }
    }

private:
    using Sums = std::array<std::int64_t, sizeof(Pixel)>;

    [[nodiscard]] int background(std::size_t channel) const {
        return reinterpret_cast<const std::uint8_t*>(&background_)[channel];
    }

    /// Sums each column of the part over a span of rows, and gives the sum of their weights.
    std::int64_t stack_rows(AxisScale::Span rows, Rect part) {
        stacked_.assign(part.width * sizeof(Pixel), 0);
        std::int64_t total = 0;
        for_each_within(rows, part.y, part.height, [&](int y, std::int64_t weight) {
            const auto* const row =
                reinterpret_cast<const std::uint8_t*>(&pixels_[std::size_t{1} * y * part.width]);
            for (std::size_t n = 0; n < stacked_.size(); ++n)
                stacked_[n] += row[n] * static_cast<std::uint32_t>(weight);
            total += weight;
        });
        return total;
    }

    PictureSource& source_;
    Rect area_;
    std::vector<Sums> sums_;
    Pixel background_;
    std::vector<Pixel> pixels_;
    std::vector<std::uint32_t> stacked_;
};

}  // namespace

void fill_sparse(PictureSource& source, int top, ImageView target) {
    constexpr int most_pixels = 1 << 17;
    constexpr int longest_run = 16;
    const std::vector<Point>& squares = source.squares;
    const int step = std::max(1, most_pixels / target.size.width);
    for (int y = 0; y < target.size.height; y += step) {
        const ImageView rows = target.cropped({0, y, target.size.width, step});
        const Rect area = Rect::at({0, top + y}, rows.size);
        const Rect needed = source.resampler.source_of(area);
        SparseStrip strip(source, area);
        auto first = std::ranges::lower_bound(squares, needed.y / square_side, {}, &Point::y);
        while (first != squares.end() && first->y * square_side < needed.bottom()) {
            int run = 1;
            while (run < longest_run && first + run != squares.end() &&
                   first[run] == *first + Point{run, 0})
                ++run;
            const Rect part = Rect::at(*first * square_side, {run * square_side, square_side})
                                  .intersected(needed);
            if (!part.empty()) strip.add(part);
            first += run;
        }
        strip.write(rows);
    }
}

}  // namespace rastile
