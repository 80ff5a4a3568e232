#include "codecs/deflate/matchers.hpp"
#include "codecs/deflate/matching.hpp"
#include "core/prefetch.hpp"

namespace rastile::codecs {
namespace {

/// Pixel art repeats whole pixels, so only their first bytes are worth looking up.
template <std::size_t PixelBytes>
class PixelMatcher {
public:
    PixelMatcher(const Scanlines& lines, BlockWriter& out)
        : bytes_(lines.row(0)), pitch_(lines.pitch()), out_(out) {}

    /// Writes a row's filter byte, and gives the position of its first pixel.
    std::size_t start_row(int y) {
        const std::size_t start = y * pitch_;
        row_end_ = start + pitch_;
        above_ = y > 0 && pitch_ <= farthest_match ? pitch_ : 1;
        out_.literal(bytes_[start]);
        return start + 1;
    }

    [[nodiscard]] bool in_row(std::size_t at) const { return at < row_end_; }

    void finish_row(std::size_t at) {
        while (in_row(at)) at = write(at, guess(at));
    }

    /// The best guess, as its length up to 32 and its distance in one number.
    RASTILE_ALWAYS_INLINE std::size_t guess(std::size_t at) {
        const std::uint8_t* const here = bytes_ + at;
        // Longer wins, then nearer. As one number, that needs no branch to mispredict.
        const auto rank = [&](std::size_t distance) {
            const std::size_t agreeing = common_prefix_32(here, here - distance);
            return (whole_pixels(agreeing) << 16) + 0xFFFF - distance;
        };
        std::size_t best = rank(at < PixelBytes ? at : PixelBytes);
        const auto consider = [&](std::size_t distance) { best = std::max(best, rank(distance)); };
        consider(above_);
        consider(short_places_.swap_in(key_of<short_key>(here), at));
        consider(long_places_.swap_in(key_of<long_key>(here), at));
        return best;
    }

    /// Writes the guessed match or else one pixel, and gives the position after it.
    RASTILE_ALWAYS_INLINE std::size_t write(std::size_t at, std::size_t best) {
        const std::uint8_t* const here = bytes_ + at;
        const std::size_t distance = ~best & 0xFFFF;
        std::size_t length = best >> 16;
        if (length == whole_pixels(32)) {
            length = full_length(at, distance);
            if (length > long_match) return write_long(at, length, distance);
        }
        length = std::min(length, row_end_ - at);
        if (length < shortest_match) {
            for (std::size_t i = 0; i < PixelBytes; ++i) out_.literal(here[i]);
            return at + PixelBytes;
        }
        out_.match(length, distance);
        return at + length;
    }

private:
    static constexpr std::size_t long_match = 96;
    static constexpr std::size_t short_key = PixelBytes == 1 ? 4 : PixelBytes;
    static constexpr std::size_t long_key = PixelBytes == 1 ? 8 : 4 * PixelBytes;

    [[nodiscard]] std::size_t full_length(std::size_t at, std::size_t distance) const {
        return whole_pixels(common_prefix(bytes_ + at, bytes_ + at - distance, row_end_ - at));
    }

    /// In flat areas every guess looks perfect, but the row above often goes on for longer.
    std::size_t write_long(std::size_t at, std::size_t length, std::size_t distance) {
        if (length < longest_match) {
            const std::size_t from_above = full_length(at, above_);
            if (from_above > length) distance = above_;
            length = std::max(length, from_above);
        }
        // The longest match has the shortest code, so these pieces need not be whole pixels.
        for (std::size_t rest = length; rest > 0;) {
            const std::size_t piece =
                rest <= longest_match ? rest : std::min(longest_match, rest - shortest_match);
            out_.match(piece, distance);
            rest -= piece;
        }
        return at + length;
    }

    static constexpr std::size_t whole_pixels(std::size_t bytes) {
        return bytes / PixelBytes * PixelBytes;
    }

    const std::uint8_t* bytes_;
    std::size_t pitch_;
    BlockWriter& out_;
    std::size_t row_end_ = 0;
    std::size_t above_ = 0;
    RecentPlaces<12> short_places_;
    RecentPlaces<12> long_places_;
};

/// Each step waits for the one before, so two rows in turn take little longer than one.
template <std::size_t PixelBytes>
void match_halves(const Scanlines& lines, BlockWriter& upper_out, BlockWriter& lower_out) {
    PixelMatcher<PixelBytes> upper(lines, upper_out);
    PixelMatcher<PixelBytes> lower(lines, lower_out);
    const int half = (lines.rows() + 1) / 2;
    for (int y = 0; y < half; ++y) {
        std::size_t upper_at = upper.start_row(y);
        std::size_t lower_at = half + y < lines.rows() ? lower.start_row(half + y) : lines.size();
        while (upper.in_row(upper_at) && lower.in_row(lower_at)) {
            const std::size_t upper_guess = upper.guess(upper_at);
            const std::size_t lower_guess = lower.guess(lower_at);
            upper_at = upper.write(upper_at, upper_guess);
            lower_at = lower.write(lower_at, lower_guess);
        }
        upper.finish_row(upper_at);
        lower.finish_row(lower_at);
    }
}

}  // namespace

void match_quickly(const Scanlines& lines, BlockWriter& upper, BlockWriter& lower) {
    switch (lines.pixel_bytes()) {
        case 4: return match_halves<4>(lines, upper, lower);
        case 3: return match_halves<3>(lines, upper, lower);
        default: return match_halves<1>(lines, upper, lower);
    }
}

}  // namespace rastile::codecs
