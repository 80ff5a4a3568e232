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
    void deal(int count, int workers) {
        workers_ = workers;

        const auto edge = [&](std::int64_t worker) {
            return static_cast<int>(count * worker / workers);
        };
        for (int worker = 0; worker < workers; ++worker) {
            shares_[worker].left = Range{edge(worker), edge(worker + 1)};
        }
    }

    [[nodiscard]] std::optional<int> take(int worker) {
        for (int tried = 0; tried < workers_; ++tried) {
            const int owner = (worker + tried) % workers_;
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
    int workers_ = 1;
};

}  // namespace rastile
