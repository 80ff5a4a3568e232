#include "codecs/png/filtering.hpp"

#include <array>
#include <cstring>

namespace rastile::codecs {
namespace {

/// Compilers vectorise a loop of a fixed length at every level of optimisation.
constexpr std::size_t filtered_run = 32;

void subtract_row_above(std::uint8_t* __restrict row, const std::uint8_t* __restrict above,
                        std::size_t length) {
    std::size_t at = 0;
    for (; at + filtered_run <= length; at += filtered_run) {
        for (std::size_t i = 0; i < filtered_run; ++i) row[at + i] -= above[at + i];
    }
    for (; at < length; ++at) row[at] -= above[at];
}

/// `copy` is a copy of the row.
void subtract_paeth(std::uint8_t* row, const std::uint8_t* copy, const std::uint8_t* above,
                    std::size_t length, std::size_t step) {
    subtract_row_above(row, above, step);
    const auto filtered = [=](std::size_t i) {
        return static_cast<std::uint8_t>(
            copy[i] - paeth_prediction(copy[i - step], above[i], above[i - step]));
    };
    std::size_t at = step;
    for (; at + filtered_run <= length; at += filtered_run) {
        // Where left and corner are equal, as they mostly are in flat art, above is the prediction.
        if (std::memcmp(copy + at - step, above + at - step, filtered_run) == 0) {
            subtract_row_above(row + at, above + at, filtered_run);
            continue;
        }
        // The compiler can see that this overlaps none of the rows.
        std::array<std::uint8_t, filtered_run> run;
        for (std::size_t i = 0; i < filtered_run; ++i) run[i] = filtered(at + i);
        std::ranges::copy(run, row + at);
    }
    for (; at < length; ++at) row[at] = filtered(at);
}

}  // namespace

void apply_filter(Scanlines& lines, RowFilter filter, std::span<const std::uint8_t> above) {
    const std::size_t length = lines.pitch() - 1;
    std::vector<std::uint8_t> copy;
    // From the bottom, so that the row above is still as it was.
    for (int y = lines.rows() - 1; y >= 0; --y) {
        *lines.row(y) = static_cast<std::uint8_t>(filter);
        std::uint8_t* const row = lines.row(y) + 1;
        const std::uint8_t* const before = y > 0 ? lines.row(y - 1) + 1 : above.data();
        if (filter == RowFilter::up) {
            subtract_row_above(row, before, length);
        } else {
            copy.assign(row, row + length);
            subtract_paeth(row, copy.data(), before, length, lines.pixel_bytes());
        }
    }
}

}  // namespace rastile::codecs
