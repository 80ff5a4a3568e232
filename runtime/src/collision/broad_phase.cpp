#include "collision/broad_phase.hpp"

#include <array>
#include <bit>

#include "collision/fixed.hpp"

namespace rastile::collision {
namespace {

constexpr int drift_limit = 16;
constexpr std::size_t most_drifters = 64;
/// Entries that are tested without a branch on how many there are.
constexpr std::uint32_t entries_at_once = 4;

constexpr std::uint64_t packed_signs = 0x4000'4000'4000'4000;

constexpr std::uint64_t pack_edges(Rect box) {
    const auto lane = [](int value) { return static_cast<std::uint64_t>(value) & 0x7FFF; };
    return lane(box.x) | lane(box.y) << 16 | lane(-box.right()) << 32 | lane(-box.bottom()) << 48;
}

/// With one box's halves exchanged, each lane sums to a near edge minus a far one, and all four
/// are negative if the boxes overlap. That holds while the sums stay within 2^14.
constexpr bool packed_overlap(std::uint64_t exchanged, std::uint64_t other) {
    return ((exchanged + other) & packed_signs) == packed_signs;
}

/// `packed_overlap` for the `entries_at_once` that begin at each of two places, two at a time.
bool any_overlap(std::uint64_t exchanged, const std::uint64_t* near, const std::uint64_t* below) {
    // The sum's complement has no sign set on an overlap, and only then does this borrow.
    const auto test = [&](std::uint64_t other) {
        return ((~exchanged - other) & packed_signs) - 1;
    };
    std::array<std::uint64_t, 2> all{};
    for (int i = 0; i < 2; ++i)
        all[i] = test(near[i]) | test(near[i + 2]) | test(below[i]) | test(below[i + 2]);
    return (all[0] | all[1]) >> 63 != 0;
}

constexpr int widest_square_shift = 13;

}  // namespace

/// The square is the smallest that all but a few bodies fit, since each of the rest costs a search.
void BroadPhase::build(std::vector<Rect>& bounds) {
    bounds_.swap(bounds);
    const auto count = static_cast<std::uint32_t>(bounds_.size());
    bucket_count_ = std::max(64U, std::bit_ceil(count + count / 2));
    pitch_ = (1U << std::bit_width(bucket_count_ - 1) / 2) + 3;
    buckets_.resize(count);
    homes_.resize(count);
    packed_.resize(2 * count + entries_at_once + 1);
    bodies_.resize(2 * count + entries_at_once);
    large_.reserve(bodies_.capacity());
    drifters_.clear();
    drifters_.reserve(most_drifters);

    const std::ptrdiff_t few = std::ptrdiff_t{1} << std::bit_width(count) / 2;
    const auto needs_this_square = [&](Rect box) {
        return std::max(box.width, box.height) > 1 << (square_shift_ - 1);
    };
    if (square_shift_ > 4 && std::ranges::count_if(bounds_, needs_this_square) <= few)
        --square_shift_;
    for (count_bodies(); std::ssize(large_) > few && square_shift_ < widest_square_shift;
         count_bodies()) {
        ++square_shift_;
    }
    fill_buckets();
    valid_ = true;
}

void BroadPhase::count_bodies() {
    starts_.assign(bucket_count_ + repeated_buckets() + 1, 0);
    large_.clear();
    const int shift = square_shift_;
    const auto bucket_of = bucket_finder();
    std::uint32_t* const starts = starts_.data();
    std::uint32_t* bucket = buckets_.data();
    for (const Rect& box : bounds_) {
        if (((box.width - 1) | (box.height - 1)) >> shift != 0) [[unlikely]] {
            large_.push_back(static_cast<BodyIndex>(&box - bounds_.data()));
            *bucket++ = no_body;
        } else {
            ++starts[*bucket++ = bucket_of(box)];
        }
    }
}

void BroadPhase::fill_buckets() {
    const std::span<std::uint32_t> starts = std::span(starts_).first(bucket_count_);
    std::uint32_t total = 0;
#pragma GCC unroll 8
    for (std::uint32_t& start : starts) start = total += start;
    for (auto body = static_cast<BodyIndex>(bounds_.size()); body-- > 0;) {
        const std::uint32_t bucket = buckets_[body];
        if (bucket == no_body) continue;
        bodies_[--starts[bucket]] = body;
    }
    // Among many bodies, reads from all over are quicker than writes to all over.
    const auto bucket_of = bucket_finder();
    for (std::uint32_t entry = 0; entry < total; ++entry) {
        const Rect box = bounds_[bodies_[entry]];
        packed_[entry] = pack_edges(box);
        homes_[entry] = bucket_of(box);
    }
    const std::uint32_t repeated = repeated_buckets();
    for (std::uint32_t i = 0; i <= repeated; ++i) starts_[bucket_count_ + i] = total + starts_[i];
    std::copy_n(packed_.begin(), starts_[repeated], packed_.begin() + total);
    std::copy_n(bodies_.begin(), starts_[repeated], bodies_.begin() + total);
}

void BroadPhase::moved(BodyIndex body, Rect pixels) {
    if (!valid_) return;
    if (body < bounds_.size() && inflated(bounds_[body], drift_limit).contains(pixels)) return;
    if (std::ranges::find(drifters_, body) != drifters_.end()) return;
    if (drifters_.size() == most_drifters) return invalidate();
    drifters_.push_back(body);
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
    area = inflated(area, drift_limit);
    collect_bucketed(area, found);
    for (const BodyIndex body : large_) {
        if (bounds_[body].overlaps(area)) found.push_back(body);
    }
    found.insert(found.end(), drifters_.begin(), drifters_.end());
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

/// Most entries meet nothing, so this finds the few that may, with no branch.
std::span<const std::uint32_t> BroadPhase::list_suspects() {
    const Packed* const packed = packed_.data();
    const std::uint32_t count = starts_[bucket_count_];
    const std::size_t pitch = pitch_;
    suspects_.resize(bounds_.size() + 1);
    std::uint32_t* next = suspects_.data();
    for (std::uint32_t entry = 0; entry < count; ++entry) {
        const std::uint32_t* const start = &starts_[homes_[entry]];
        const std::uint32_t below = start[pitch - 1];
        const std::uint32_t most = std::max(start[2] - entry - 1, start[pitch + 2] - below);
        const bool meets =
            any_overlap(std::rotl(packed[entry], 32), packed + entry + 1, packed + below);
        *next = entry;
        next += int{meets} | int{most > entries_at_once};
    }
    return {suspects_.data(), next};
}

void BroadPhase::find_pairs(const std::function<void(std::span<const Pair>)>& take) {
    constexpr std::size_t batch_size = 32;
    std::array<Pair, batch_size> batch;
    std::size_t count = 0;
    const auto test = [&](std::uint32_t entry, std::uint32_t other, std::uint32_t end) {
        for (const Packed exchanged = std::rotl(packed_[entry], 32); other < end; ++other) {
            batch[count] = {bodies_[entry], bodies_[other]};
            count += packed_overlap(exchanged, packed_[other]) ? 1 : 0;
            if (count == batch_size) take(std::span(batch).first(std::exchange(count, 0)));
        }
    };
    // Each body looks at its own square and the next, and at the three below.
    for (const std::uint32_t entry : list_suspects()) {
        const std::uint32_t* const start = &starts_[homes_[entry]];
        test(entry, entry + 1, start[2]);
        test(entry, start[pitch_ - 1], start[pitch_ + 2]);
    }
    take(std::span(batch).first(count));
    pair_large_bodies(take);
}

}  // namespace rastile::collision
