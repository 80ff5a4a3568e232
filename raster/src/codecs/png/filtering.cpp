#include "codecs/png/filtering.hpp"

#include <cstdlib>

namespace rastile::codecs {
namespace {

constexpr std::uint8_t sub_filter = 1;
constexpr std::uint8_t paeth_filter = 4;

int paeth_prediction(int left, int above, int corner) {
    const int from_left = std::abs(above - corner);
    const int from_above = std::abs(left - corner);
    const int from_corner = std::abs(left + above - 2 * corner);
    const int other = from_above <= from_corner ? above : corner;
    return from_left <= std::min(from_above, from_corner) ? left : other;
}

}  // namespace

bool worth_filtering(const PngLayout& layout, Compression compression, std::size_t plain_bytes,
                     std::size_t packed_bytes) {
    if (layout.type == ColorType::indexed) return false;
    return compression == Compression::small || packed_bytes > plain_bytes / 6;
}

void apply_filter(Scanlines& lines) {
    const std::size_t step = lines.pixel_bytes();
    const std::size_t length = lines.pitch() - 1;
    // Both begin with one pixel of zeros, which the format imagines left of each row.
    std::vector<std::uint8_t> row(step + length);
    std::vector<std::uint8_t> above(step + length);
    for (int y = 0; y < lines.rows(); ++y, row.swap(above)) {
        // Under a row of zeros, Paeth predicts just as Sub does.
        *lines.row(y) = y == 0 ? sub_filter : paeth_filter;
        std::uint8_t* const out = lines.row(y) + 1;
        std::copy_n(out, length, row.data() + step);
        const std::uint8_t* const left = row.data();
        const std::uint8_t* const corner = above.data();
        for (std::size_t i = 0; i < length; ++i) {
            out[i] = static_cast<std::uint8_t>(
                left[i + step] - paeth_prediction(left[i], corner[i + step], corner[i]));
        }
    }
}

}  // namespace rastile::codecs
