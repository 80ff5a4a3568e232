#pragma once
#include <rastile/core/geometry.hpp>

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "collision/touches.hpp"

namespace rastile::collision {

/// Finds the bodies that may overlap an area, or each other.
///
/// Bodies are sorted into flat buckets by the square that holds their top-left corner. The squares
/// wrap around the table, so its size follows the bodies and not the world. Between two builds a
/// body stays in its bucket until it has drifted far.
class BroadPhase {
public:
    using Pair = std::pair<BodyIndex, BodyIndex>;

    /// Takes every body's pixels, and leaves the last build's in their place.
    void build(std::vector<Rect>& bounds);

    /// Tells of a body that is new or has moved.
    void moved(BodyIndex body, Rect pixels);
    void invalidate() noexcept { valid_ = false; }
    [[nodiscard]] bool wants_rebuild() const noexcept { return !valid_; }

    /// Appends, in order, at least the bodies that overlap `area`.
    void collect(Rect area, std::vector<BodyIndex>& found) const;
    /// Hands over, in batches and right after `build`, at least the pairs that overlap, each once.
    void find_pairs(const std::function<void(std::span<const Pair>)>& take);

private:
    /// Left, top, -right and -bottom, modulo 2^15, in four lanes of 16 bits.
    using Packed = std::uint64_t;

    [[nodiscard]] std::uint32_t bucket_at(int column, int row) const noexcept {
        return (static_cast<std::uint32_t>(column) + static_cast<std::uint32_t>(row) * pitch_) &
               (bucket_count_ - 1);
    }
    /// A function from a box to its bucket. It holds copies of the members, since in a loop the
    /// compiler must otherwise assume that each store changes them.
    [[nodiscard]] auto bucket_finder() const noexcept {
        return [shift = square_shift_, pitch = pitch_, mask = bucket_count_ - 1](Rect box) {
            return ((box.x >> shift) + (box.y >> shift) * pitch) & mask;
        };
    }
    /// The first buckets come again at the end, so that a run of them never wraps.
    [[nodiscard]] std::uint32_t repeated_buckets() const noexcept { return pitch_ + 2; }
    void count_bodies();
    void fill_buckets();
    std::span<const std::uint32_t> list_suspects();
    void collect_bucketed(Rect area, std::vector<BodyIndex>& found) const;
    void pair_large_bodies(const std::function<void(std::span<const Pair>)>& take);

    std::vector<Rect> bounds_;            ///< By body, as of the last build.
    std::vector<std::uint32_t> buckets_;  ///< By body.
    std::vector<std::uint32_t> starts_;   ///< By bucket: its first entry.
    std::vector<Packed> packed_;          ///< By entry.
    std::vector<BodyIndex> bodies_;       ///< By entry.
    std::vector<std::uint32_t> homes_;    ///< By entry: its bucket.
    std::vector<BodyIndex> large_;        ///< Those that are larger than a square.
    std::vector<BodyIndex> drifters_;
    std::vector<BodyIndex> scratch_;

    std::vector<std::uint32_t> suspects_;
    int square_shift_ = 4;
    std::uint32_t bucket_count_ = 0;
    std::uint32_t pitch_ = 0;  ///< Buckets from one row of squares to the next.
    bool valid_ = false;
};

}  // namespace rastile::collision
