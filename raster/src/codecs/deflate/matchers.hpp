#pragma once
#include "codecs/deflate/block_writer.hpp"

#include <algorithm>
#include <vector>

namespace rastile::codecs {

/// Rows as a PNG stores them: a filter byte, then the pixels.
class Scanlines {
public:
    /// Zeros after the last row, so that matchers can read whole words without looking.
    static constexpr std::size_t padding = 64;

    /// Leaves the rows undefined.
    void resize(int width, int rows, int pixel_bytes) {
        rows_ = rows;
        pixel_bytes_ = pixel_bytes;
        pitch_ = 1 + static_cast<std::size_t>(width) * pixel_bytes;
        bytes_.resize(size() + padding);
        std::fill_n(bytes_.end() - padding, padding, 0);
    }

    [[nodiscard]] int rows() const { return rows_; }
    [[nodiscard]] int pixel_bytes() const { return pixel_bytes_; }
    [[nodiscard]] std::size_t pitch() const { return pitch_; }
    [[nodiscard]] std::size_t size() const { return pitch_ * rows_; }
    [[nodiscard]] const std::uint8_t* row(int y) const { return bytes_.data() + y * pitch_; }
    [[nodiscard]] std::uint8_t* row(int y) { return bytes_.data() + y * pitch_; }

private:
    std::vector<std::uint8_t> bytes_;
    std::size_t pitch_ = 0;
    int rows_ = 0;
    int pixel_bytes_ = 0;
};

/// Takes the best of four guesses at each pixel. The upper half of the rows goes to `upper` and
/// the rest to `lower`, whose blocks must follow them.
void match_quickly(const Scanlines& lines, BlockWriter& upper, BlockWriter& lower);

/// For filtered rows of three or four bytes a pixel. Their literals are small numbers with short
/// codes, so it takes only matches of eight bytes or more.
void match_filtered(const Scanlines& lines, BlockWriter& out);

/// Searches the earlier occurrences of each place, and looks one step ahead before it settles. It
/// takes no match shorter than `shortest`.
void match_thoroughly(const Scanlines& lines, std::size_t shortest, BlockWriter& out);

}  // namespace rastile::codecs
