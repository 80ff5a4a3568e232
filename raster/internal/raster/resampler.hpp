#pragma once
#include <rastile/raster/image.hpp>

#include <array>
#include <cstdint>
#include <functional>
#include <vector>

namespace rastile {

/// How one axis of a picture is scaled.
struct AxisScale {
    int source_length = 0;
    double factor = 1;
    bool average = false;  ///< Mix all that a pixel covers, or else take what is under its centre.

    /// The part of the source that makes up pixel `index`, in 256ths of a source pixel. It is
    /// never empty.
    struct Span {
        std::int64_t begin = 0;
        std::int64_t end = 0;
    };
    [[nodiscard]] Span span(int index) const noexcept;
};

/// Scales a picture row by row, so that neither it nor the result need exist whole.
class Resampler {
public:
    /// Gives a row of the source, valid until the next call.
    using SourceRow = std::function<const Pixel*(int y)>;

    Resampler(AxisScale across, AxisScale down) : across_(across), down_(down) {}

    /// Fills `target` with the result's rows from `top`. Source rows are asked for in order.
    void fill(int top, ImageView target, const SourceRow& source_row);

    /// The source pixels that have a part in some pixels of the result.
    [[nodiscard]] Rect source_of(Rect result) const noexcept;
    /// The pixels of the result in which some source pixels may have a part.
    [[nodiscard]] Rect result_of(Rect source) const noexcept;

private:
    using ChannelSums = std::array<std::uint64_t, sizeof(Pixel)>;

    void add_rows(AxisScale::Span rows, const SourceRow& source_row);
    void average_row(AxisScale::Span rows, Pixel* target, const SourceRow& source_row);

    AxisScale across_;
    AxisScale down_;
    std::vector<AxisScale::Span> columns_;
    std::vector<std::uint32_t> stacked_;  ///< Each source column's channels, summed down some rows.
    std::vector<ChannelSums> sums_;       ///< For each column of the result.
};

}  // namespace rastile
