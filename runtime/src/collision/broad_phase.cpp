#include "collision/broad_phase.hpp"

#include <array>
#include <bit>

#include "collision/fixed.hpp"

namespace rastile::collision {
namespace {

constexpr int stray_distance = 16;
constexpr std::size_t most_strays = 64;
/// Entries that are tested without a branch on how many there are.
constexpr std::uint32_t entries_at_once = 3;

constexpr std::uint64_t pack_edges(Rect box) {
    const auto lane = [](int value) { return static_cast<std::uint64_t>(value) & 0x7FFF; };
    return lane(box.x) | lane(box.y) << 16 | lane(-box.right()) << 32 | lane(-box.bottom()) << 48;
}

/// With one box's halves exchanged, each lane sums to a near edge minus a far one, and all four
/// are negative if the boxes overlap. That holds while the sums stay within 2^14.
constexpr bool packed_overlap(std::uint64_t exchanged, std::uint64_t other) {
    constexpr std::uint64_t signs = 0x4000'4000'4000'4000;
    return ((exchanged + other) & signs) == signs;
}

constexpr int widest_square_shift = 13;

}  // namespace

/// The smallest square that all but a few bodies fit, since each of the rest costs a search.
void BroadPhase::choose_square() {
    const auto larger_than = [&](int shift) {
        std::size_t count = 0;
        for (const Rect& box : bounds_) count += std::max(box.width, box.height) > 1 << shift;
        return count;
    };
    const std::size_t few = std::size_t{1} << std::bit_width(bounds_.size()) / 2;
    if (square_shift_ > 4 && larger_than(square_shift_ - 1) <= few) {
        --square_shift_;
        return;
    }
    while (square_shift_ < widest_square_shift && larger_than(square_shift_) > few) ++square_shift_;
}

void BroadPhase::build(std::vector<Rect>& bounds) {
    bounds_.swap(bounds);
    choose_square();
    const auto count = static_cast<std::uint32_t>(bounds_.size());
    bucket_count_ = std::max(64U, std::bit_ceil(count + count / 2));
    pitch_ = (1U << std::bit_width(bucket_count_ - 1) / 2) + 3;
    // The first buckets are repeated at the end, so that a run of them never wraps.
    const std::uint32_t repeated = pitch_ + 2;
    starts_.assign(bucket_count_ + repeated + 1, 0);
    buckets_.resize(count);
    packed_.resize(2 * count + entries_at_once);
    bodies_.resize(2 * count + entries_at_once);
    large_.clear();
    large_.reserve(bodies_.capacity());
    strays_.clear();
    strays_.reserve(most_strays);

    for (BodyIndex body = 0; body < count; ++body) {
        const Rect box = bounds_[body];
        if (std::max(box.width, box.height) > 1 << square_shift_) {
            large_.push_back(body);
            buckets_[body] = no_body;
            continue;
        }
        ++starts_[buckets_[body] = bucket_at(box.x >> square_shift_, box.y >> square_shift_)];
    }
    std::uint32_t total = 0;
    for (std::uint32_t& start : std::span(starts_).first(bucket_count_)) start = total += start;
    for (BodyIndex body = count; body-- > 0;) {
        if (buckets_[body] == no_body) continue;
        const std::uint32_t entry = --starts_[buckets_[body]];
        packed_[entry] = pack_edges(bounds_[body]);
        bodies_[entry] = body;
    }
    for (std::uint32_t i = 0; i <= repeated; ++i) starts_[bucket_count_ + i] = total + starts_[i];
    std::copy_n(packed_.begin(), starts_[repeated], packed_.begin() + total);
    std::copy_n(bodies_.begin(), starts_[repeated], bodies_.begin() + total);
    valid_ = true;
}

void BroadPhase::moved(BodyIndex body, Rect pixels) {
    if (!valid_) return;
    if (body < bounds_.size() && inflated(bounds_[body], stray_distance).contains(pixels)) return;
    if (std::ranges::find(strays_, body) != strays_.end()) return;
    if (strays_.size() == most_strays) return invalidate();
    strays_.push_back(body);
}

void BroadPhase::collect_bucketed(Rect area, std::vector<BodyIndex>& found) const {
    const auto consider = [&](std::uint32_t first, std::uint32_t end) {
        for (std::uint32_t entry = first; entry < end; ++entry) {
            if (bounds_[bodies_[entry]].overlaps(area)) found.push_back(bodies_[entry]);
        }
    };
    const Rect squares = Rect::from_edges(
        (area.x >> square_shift_) - 1, (area.y >> square_shift_) - 1,
        ((area.right() - 1) >> square_shift_) + 1, ((area.bottom() - 1) >> square_shift_) + 1);
    if (squares.area() >= bucket_count_) return consider(0, starts_[bucket_count_]);
    for (int row = squares.y; row < squares.bottom(); ++row) {
        for (int column = squares.x; column < squares.right(); column += static_cast<int>(pitch_)) {
            const std::uint32_t first = bucket_at(column, row);
            const auto run = std::min(pitch_, static_cast<std::uint32_t>(squares.right() - column));
            consider(starts_[first], starts_[first + run]);
        }
    }
}

void BroadPhase::collect(Rect area, std::vector<BodyIndex>& found) const {
    const auto before = std::ssize(found);
    area = inflated(area, stray_distance);
    collect_bucketed(area, found);
    for (const BodyIndex body : large_) {
        if (bounds_[body].overlaps(area)) found.push_back(body);
    }
    found.insert(found.end(), strays_.begin(), strays_.end());
    std::sort(found.begin() + before, found.end());
    found.erase(std::unique(found.begin() + before, found.end()), found.end());
}

void BroadPhase::pair_large_bodies(const std::function<void(std::span<const Pair>)>& take) {
    for (const BodyIndex body : large_) {
        scratch_.clear();
        collect(bounds_[body], scratch_);
        for (const BodyIndex other : scratch_) {
            const Pair pair{body, other};
            if (buckets_[other] != no_body || other < body) take({&pair, 1});
        }
    }
}

void BroadPhase::find_pairs(const std::function<void(std::span<const Pair>)>& take) {
    constexpr std::size_t batch_size = 256;
    std::array<Pair, batch_size + entries_at_once> batch;
    std::size_t count = 0;
    const auto flush = [&] {
        for (Pair& pair : std::span(batch).first(count)) {
            pair = {bodies_[pair.first], bodies_[pair.second]};
        }
        take(std::span(batch).first(count));
    };
    const Packed* const packed = packed_.data();
    const auto test = [&](std::uint32_t entry, std::uint32_t other, std::uint32_t end) {
        const Packed exchanged = std::rotl(packed[entry], 32);
        do {
            for (std::uint32_t i = 0; i < entries_at_once; ++i, ++other) {
                batch[count] = {entry, other};
                count += static_cast<std::size_t>(packed_overlap(exchanged, packed[other])) &
                         static_cast<std::size_t>(other < end);
            }
            if (count >= batch_size) {
                flush();
                count = 0;
            }
        } while (other < end);
    };
    // Each body looks at its own square and the next, and at the three below.
    for (std::uint32_t entry = 0; entry < starts_[bucket_count_]; ++entry) {
        const std::uint32_t* const start = &starts_[buckets_[bodies_[entry]]];
        test(entry, entry + 1, start[2]);
        test(entry, start[pitch_ - 1], start[pitch_ + 2]);
    }
    flush();
    pair_large_bodies(take);
}

}  // namespace rastile::collision
