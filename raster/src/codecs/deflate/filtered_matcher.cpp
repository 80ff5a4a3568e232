#include "codecs/deflate/matchers.hpp"
#include "codecs/deflate/matching.hpp"

namespace rastile::codecs {
namespace {

class FilteredMatcher {
public:
    FilteredMatcher(const Scanlines& lines, BlockWriter& out)
        : bytes_(lines.row(0)), pitch_(lines.pitch()), step_(lines.pixel_bytes()), out_(out) {}

    void match_row(std::size_t start) {
        const std::size_t end = start + pitch_;
        const std::size_t step = step_;
        // The first pixel of all has none before it.
        for (std::size_t at = start + 1 + (start == 0 ? step : 0); at + key_bytes <= end;) {
            const std::uint8_t* const here = bytes_ + at;
            const auto key = load_word<std::uint64_t>(here);
            const auto agrees = [&](std::size_t distance) {
                return load_word<std::uint64_t>(here - distance) == key;
            };
            const std::size_t nearest = note(at);
            if (!agrees(nearest) && !agrees(step) && !agrees(latest_)) {
                at += step;
                continue;
            }
            const std::size_t next = at + write(at, best_at(at, end, nearest)) / step * step;
            // Noting a few places within a match keeps later ones near.
            for (at += step; at < next; at += noted_stride * step) note(at);
            at = next;
        }
    }

    void write_literals(std::size_t end) {
        out_.literals(bytes_ + written_, end - written_);
        written_ = end;
    }

private:
    static constexpr std::size_t key_bytes = 8;
    static constexpr std::size_t noted_stride = 8;
    static constexpr int most_tries = 4;

    struct Found {
        std::size_t length = 0;
        std::size_t distance = 0;
    };

    /// The distance from a place back to the last with its key. A stale one is only a poor guess.
    std::uint16_t& link(std::size_t at) { return links_[at / 4 % links_.size()]; }

    std::size_t note(std::size_t at) {
        const std::size_t distance = places_.swap_in(key_of<key_bytes>(bytes_ + at), at);
        link(at) = static_cast<std::uint16_t>(distance);
        return distance;
    }

    /// One of the guesses is known to agree for `key_bytes`.
    Found best_at(std::size_t at, std::size_t end, std::size_t nearest) {
        const std::uint8_t* const here = bytes_ + at;
        Found best{key_bytes - 1, farthest_match};
        const auto consider = [&](std::size_t distance) {
            const std::uint8_t* const there = here - distance;
            if (distance == best.distance && best.length >= key_bytes) return;
            if (there[best.length - 1] != here[best.length - 1]) return;
            const std::size_t length = common_prefix(here, there, end - at);
            if (length > best.length || (length == best.length && distance < best.distance))
                best = {length, distance};
        };
        consider(step_);
        consider(latest_);
        const std::size_t furthest = std::min(at, farthest_match);
        if (pitch_ <= furthest) consider(pitch_);
        std::size_t distance = nearest;
        for (int tries = 0; tries < most_tries && distance <= furthest; ++tries) {
            consider(distance);
            if (distance == at) break;
            distance += link(at - distance);
        }
        return best;
    }

    /// Gives how many bytes from `at` it has covered.
    std::size_t write(std::size_t at, Found match) {
        const std::size_t distance = latest_ = match.distance;
        std::size_t from = std::max(at, written_);
        while (from > written_ && from > distance &&
               bytes_[from - 1] == bytes_[from - 1 - distance])
            --from;
        write_literals(from);
        // What is left over after the longest pieces may begin a better match.
        std::size_t length = at + match.length - from;
        if (length > longest_match) length -= length % longest_match;
        for (const std::size_t end = from + length; written_ < end;) {
            const std::size_t piece = std::min(longest_match, end - written_);
            // A run has the shortest code for its distance.
            const std::uint8_t* const here = bytes_ + written_;
            const bool is_run =
                written_ >= step_ && common_prefix(here, here - step_, piece) == piece;
            out_.match(piece, is_run ? step_ : distance);
            written_ += piece;
        }
        return std::max(written_, at + step_) - at;
    }

    const std::uint8_t* bytes_;
    std::size_t pitch_;
    std::size_t step_;
    BlockWriter& out_;
    std::size_t written_ = 0;
    std::size_t latest_ = 1;  ///< The distance of the last match.
    RecentPlaces<14> places_;
    std::array<std::uint16_t, farthest_match / 4> links_{};
};

}  // namespace

void match_filtered(const Scanlines& lines, BlockWriter& out) {
    const auto matcher = std::make_unique<FilteredMatcher>(lines, out);
    for (int y = 0; y < lines.rows(); ++y) matcher->match_row(y * lines.pitch());
    matcher->write_literals(lines.size());
}

}  // namespace rastile::codecs
