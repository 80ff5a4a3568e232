#pragma once
#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

namespace rastile::navigation {

/// A priority queue for keys that never fall below the last one taken, and never run far ahead of
/// it, as in Dial's algorithm. Each key has a stack, in a ring. Of equal keys the newest comes
/// first, which makes A* follow one path among many that are equally short.
class BucketQueue {
public:
    struct Item {
        std::uint32_t node = 0;
        std::uint32_t cost = 0;
    };

    /// Empties it. Keys start at `first_key`, and stay within `reach` of the last one taken.
    void reset(std::uint32_t first_key, std::uint32_t reach) {
        const std::uint32_t size = std::max(std::bit_ceil(reach + 1), 64U);
        tops_.resize(size);
        filled_.assign(size / 64, 0);
        entries_.clear();
        free_ = none;
        count_ = 0;
        mask_ = size - 1;
        bucket_ = first_key & mask_;
    }

    [[nodiscard]] bool empty() const noexcept { return count_ == 0; }

    void push(std::uint32_t key, Item item) {
        if (free_ == none) {
            free_ = static_cast<std::uint32_t>(entries_.size());
            entries_.emplace_back();
        }
        const std::uint32_t index = free_;
        free_ = entries_[index].below;
        const std::uint32_t bucket = key & mask_;
        std::uint64_t& word = filled_[bucket / 64];
        entries_[index] = {item, (word >> bucket % 64 & 1) != 0 ? tops_[bucket] : none};
        word |= std::uint64_t{1} << bucket % 64;
        tops_[bucket] = index;
        ++count_;
    }

    /// It must not be empty.
    Item pop() noexcept {
        while (filled_[bucket_ / 64] >> bucket_ % 64 == 0) bucket_ = ((bucket_ | 63) + 1) & mask_;
        bucket_ += std::countr_zero(filled_[bucket_ / 64] >> bucket_ % 64);
        const std::uint32_t index = tops_[bucket_];
        Entry& entry = entries_[index];
        tops_[bucket_] = entry.below;
        filled_[bucket_ / 64] ^= std::uint64_t{entry.below == none} << bucket_ % 64;
        entry.below = free_;
        free_ = index;
        --count_;
        return entry.item;
    }

private:
    static constexpr std::uint32_t none = UINT32_MAX;

    struct Entry {
        Item item;
        std::uint32_t below = none;  ///< In its stack, or in that of the free entries.
    };

    std::vector<Entry> entries_;
    std::vector<std::uint32_t> tops_;    ///< By bucket, if that is filled.
    std::vector<std::uint64_t> filled_;  ///< A bit for each bucket.
    std::uint32_t free_ = none;
    std::uint32_t count_ = 0;
    std::uint32_t mask_ = 0;
    std::uint32_t bucket_ = 0;  ///< Of the last key taken.
};

}  // namespace rastile::navigation
