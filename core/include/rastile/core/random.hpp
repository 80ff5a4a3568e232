#pragma once
#include <cstdint>

namespace rastile {

/// A random number generator (SplitMix64). Unlike the distributions of `<random>`, it gives the
/// same numbers from a seed on every system. C++ does not fix the order in which a call's arguments
/// are evaluated, so draw one number per statement, or within braces.
class RandomSource {
public:
    explicit constexpr RandomSource(std::uint64_t seed) noexcept : state_(seed) {}

    constexpr std::uint64_t next() noexcept {
        std::uint64_t bits = state_ += 0x9E3779B97F4A7C15;
        bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
        bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
        return bits ^ bits >> 31;
    }

    /// An integer from `lowest` to `highest`, both included; `lowest` if `highest` is below it.
    constexpr int between(int lowest, int highest) noexcept {
        const std::int64_t choices = highest < lowest ? 1 : std::int64_t{highest} - lowest + 1;
        return static_cast<int>(lowest + static_cast<std::int64_t>(next() >> 1) % choices);
    }

    /// A number from 0 up to, but not including, 1.
    constexpr double fraction() noexcept { return static_cast<double>(next() >> 11) * 0x1p-53; }

    constexpr bool chance(double probability) noexcept { return fraction() < probability; }

private:
    std::uint64_t state_;
};

}  // namespace rastile
