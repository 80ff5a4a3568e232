#pragma once
#include <cstdint>

namespace rastile {

/// Random numbers that are the same from the same seed on every system, as those of `<random>`'s
/// distributions are not. C++ leaves the order of a call's arguments open, so draw one number a
/// statement, or within braces. It is SplitMix64.
class RandomSource {
public:
    explicit constexpr RandomSource(std::uint64_t seed) noexcept : state_(seed) {}

    constexpr std::uint64_t next() noexcept {
        std::uint64_t bits = state_ += 0x9E3779B97F4A7C15;
        bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
        bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
        return bits ^ bits >> 31;
    }

    /// Both ends are possible. Gives `lowest` if `highest` is below it.
    constexpr int between(int lowest, int highest) noexcept {
        const std::int64_t choices = highest < lowest ? 1 : std::int64_t{highest} - lowest + 1;
        return static_cast<int>(lowest + static_cast<std::int64_t>(next() >> 1) % choices);
    }

    /// From 0 to below 1.
    constexpr double fraction() noexcept { return static_cast<double>(next() >> 11) * 0x1p-53; }

    constexpr bool chance(double probability) noexcept { return fraction() < probability; }

private:
    std::uint64_t state_;
};

}  // namespace rastile
