#pragma once
#include <atomic>
#include <cstdint>
#include <optional>
#include <vector>

namespace rastile {

/// Hands out a frame's bands so that each worker draws the same part of every frame, and finds its
/// pixels in its own cache. A worker that has finished helps the others, from the far end of their
/// shares, so nobody waits for a thread that is late.
class BandShares {
public:
    explicit BandShares(int workers) : shares_(workers) {}

    /// Not while workers are taking.
    void deal(int count) {
        const auto edge = [&](std::int64_t worker) {
            return static_cast<int>(count * worker / std::ssize(shares_));
        };
        for (int worker = 0; worker < std::ssize(shares_); ++worker) {
            shares_[worker].left = Range{edge(worker), edge(worker + 1)};
        }
    }

    [[nodiscard]] std::optional<int> take(int worker) {
        for (std::size_t tried = 0; tried < shares_.size(); ++tried) {
            const std::size_t owner = (worker + tried) % shares_.size();
            // Neighbours work toward each other, so that the line between them barely moves.
            const bool from_top = (owner % 2 == 0) == (tried == 0);
            std::atomic<Range>& left = shares_[owner].left;
            for (Range range = left; range.begin < range.end;) {
                const Range rest = from_top ? Range{range.begin + 1, range.end}
                                            : Range{range.begin, range.end - 1};
                if (left.compare_exchange_weak(range, rest))
                    return from_top ? range.begin : rest.end;
            }
        }
        return std::nullopt;
    }

private:
    struct alignas(8) Range {
        int begin;
        int end;
    };
    struct alignas(64) Share {
        std::atomic<Range> left;
    };

    std::vector<Share> shares_;
};

}  // namespace rastile
