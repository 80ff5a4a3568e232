#include "codecs/png/filtering.hpp"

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

/// `left` is a copy of the row.
void subtract_paeth(std::uint8_t* __restrict row, const std::uint8_t* __restrict left,
                    const std::uint8_t* __restrict above, std::size_t length, std::size_t step) {
    subtract_row_above(row, above, step);
    const auto subtract = [&](std::size_t i) {
        row[i] -= paeth_prediction(left[i - step], above[i], above[i - step]);
    };
    std::size_t at = step;
    for (; at + filtered_run <= length; at += filtered_run) {
        for (std::size_t i = 0; i < filtered_run; ++i) subtract(at + i);
    }
    for (; at < length; ++at) subtract(at);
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
