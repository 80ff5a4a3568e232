#include "codecs/deflate/matchers.hpp"
#include "codecs/deflate/matching.hpp"

namespace rastile::codecs {
namespace {

struct Match {
    std::size_t length = 0;
    std::size_t distance = 0;

    /// In quarter bytes saved, roughly: a far match takes more bits to name.
    [[nodiscard]] int worth() const {
        return 4 * static_cast<int>(length) - static_cast<int>(std::bit_width(distance));
    }
};

/// Links each position to the last one that began with the same bytes.
class MatchChains {
public:
    explicit MatchChains(const Scanlines& lines) : bytes_(lines.row(0)), size_(lines.size()) {}

    /// Positions must rise, from 1.
    Match best_at(std::size_t at) {
        std::size_t nearest = 0;
        for (; noted_ <= at; ++noted_) {
            nearest = short_places_.swap_in(key_of<4>(bytes_ + noted_), noted_);
            link(noted_) = static_cast<std::uint16_t>(
                long_places_.swap_in(key_of<8>(bytes_ + noted_), noted_));
        }
        const std::uint8_t* const here = bytes_ + at;
        const std::size_t limit = std::min(longest_match, size_ - at);
        Match best{common_prefix(here, here - nearest, limit), nearest};
        std::size_t distance = link(at);
        for (int tries = 0; tries < most_tries && best.length < limit; ++tries) {
            const std::uint8_t* const there = here - distance;
            if (there[best.length] == here[best.length]) {
                const Match match{common_prefix(here, there, limit), distance};
                if (match.worth() > best.worth()) best = match;
            }
            if (distance == at) break;
            distance += link(at - distance);
            if (distance > std::min(at, farthest_match)) break;
        }
        return best;
    }

private:
    static constexpr int most_tries = 64;

    std::uint16_t& link(std::size_t position) { return links_[position % links_.size()]; }

    const std::uint8_t* bytes_;
    std::size_t size_;
    std::size_t noted_ = 1;
    RecentPlaces<14> short_places_;
    RecentPlaces<15> long_places_;
    std::array<std::uint16_t, farthest_match> links_{};
};

}  // namespace

void match_thoroughly(const Scanlines& lines, std::size_t shortest, BlockWriter& out) {
    const std::uint8_t* const bytes = lines.row(0);
    const auto chains = std::make_unique<MatchChains>(lines);
    Match match;
    for (std::size_t at = 0; at < lines.size();) {
        const bool usable = match.length >= shortest;
        const bool look_ahead = at + 1 < lines.size() && match.length < longest_match;
        const Match next = look_ahead ? chains->best_at(at + 1) : Match{};
        if (!usable || next.worth() > match.worth() + 2) {
            out.literal(bytes[at++]);
            match = next;
        } else {
            out.match(match.length, match.distance);
            at += match.length;
            if (at < lines.size()) match = chains->best_at(at);
        }
    }
}

}  // namespace rastile::codecs
