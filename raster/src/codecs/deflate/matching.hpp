#pragma once
#include "codecs/deflate/block_writer.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

// MSVC does not define the first, though every x86-64 processor has SSE2.
#if defined(__SSE2__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#define RASTILE_MATCHES_WITH_SSE2
#include <emmintrin.h>
#endif

/// The tools of both matchers.
namespace rastile::codecs {

template <class Word>
[[nodiscard]] Word load_word(const std::uint8_t* bytes) {
    Word word;
    std::memcpy(&word, bytes, sizeof word);
    return word;
}

/// Where each hash was last seen. Positions wrap around: a stale one is only a poor guess.
template <int HashBits>
class RecentPlaces {
public:
    /// Notes `position`, and gives the distance back to the last place with the same key:
    /// from 1 to `farthest_match`, and no more than `position` unless that is 0.
    std::size_t swap_in(std::uint64_t key, std::size_t position) {
        std::uint16_t& slot = places_[key * 0x9E3779B97F4A7C15 >> (64 - HashBits)];
        const std::size_t distance = (position - 1 - slot) % farthest_match + 1;
        slot = static_cast<std::uint16_t>(position);
        return distance;
    }

private:
    std::array<std::uint16_t, 1 << HashBits> places_{};
};

template <std::size_t Bytes>
[[nodiscard]] std::uint64_t key_of(const std::uint8_t* bytes) {
    const auto first = load_word<std::uint64_t>(bytes);
    if constexpr (Bytes <= 8) {
        return first << (64 - 8 * Bytes);
    } else {
        return first + std::rotl(load_word<std::uint64_t>(bytes + Bytes - 8), 23);
    }
}

/// How many of the next 32 bytes agree before the first that differs.
[[nodiscard]] inline std::size_t common_prefix_32(const std::uint8_t* a, const std::uint8_t* b) {
#ifdef RASTILE_MATCHES_WITH_SSE2
    const auto equal = [&](int at) {
        return static_cast<std::uint32_t>(_mm_movemask_epi8(
            _mm_cmpeq_epi8(_mm_loadu_si128(reinterpret_cast<const __m128i*>(a + at)),
                           _mm_loadu_si128(reinterpret_cast<const __m128i*>(b + at)))));
    };
    // Plainly never zero, which spares the count a branch.
    return std::countr_zero(std::uint64_t{equal(0) | equal(16) << 16} + 1);
#else
    for (std::size_t at = 0; at < 32; at += 8) {
        const auto differing = load_word<std::uint64_t>(a + at) ^ load_word<std::uint64_t>(b + at);
        if (differing != 0) return at + std::countr_zero(differing) / 8;
    }
    return 32;
#endif
}

/// The same for up to `limit` bytes. Reads up to 32 more.
[[nodiscard]] inline std::size_t common_prefix(const std::uint8_t* a, const std::uint8_t* b,
                                               std::size_t limit) {
    std::size_t length = 0;
    std::size_t step = 0;
    do {
        step = common_prefix_32(a + length, b + length);
        length += step;
    } while (step == 32 && length < limit);
    return std::min(length, limit);
}

}  // namespace rastile::codecs
