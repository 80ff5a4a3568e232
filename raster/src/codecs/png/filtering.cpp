#include "codecs/png/filtering.hpp"

#include "codecs/png/format.hpp"

namespace rastile::codecs {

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
        *lines.row(y) = static_cast<std::uint8_t>(y == 0 ? RowFilter::sub : RowFilter::paeth);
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
