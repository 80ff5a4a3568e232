#pragma once
#include <array>
#include <bit>
#include <cstdint>
#include <memory>
#include <string>

namespace rastile::codecs {

inline constexpr std::size_t shortest_match = 3;
inline constexpr std::size_t longest_match = 258;
inline constexpr std::size_t farthest_match = 32768;

/// Turns literals and matches into deflate blocks (RFC 1951), each with its own Huffman codes.
class BlockWriter {
public:
    BlockWriter();

    void literal(std::uint8_t byte) { add(byte, no_distance, 0); }

    /// The same for each of `count` bytes, at a fraction of the cost.
    void literals(const std::uint8_t* bytes, std::size_t count);

    void match(std::size_t length, std::size_t distance) {
        const auto offset = static_cast<std::uint32_t>(distance - 1);
        const auto extra_bits = static_cast<std::uint32_t>(std::bit_width(offset | 2) - 2);
        add(static_cast<std::uint32_t>(first_length + length),
            2 * extra_bits + (offset >> extra_bits), offset & ((1U << extra_bits) - 1));
    }

    /// Appends the blocks written since the last call. They end on a whole byte and none is marked
    /// as final, so that pieces made apart can be joined.
    void finish(std::string& out);

private:
    static constexpr std::size_t tokens_per_block = 1 << 15;
    static constexpr std::uint32_t first_length = 256;  ///< A value below this is a literal.
    static constexpr std::size_t value_count = first_length + longest_match + 1;
    static constexpr std::uint32_t no_distance = 30;  ///< One past the real distance symbols.

    void add(std::uint32_t value, std::uint32_t distance_symbol, std::uint32_t distance_extra) {
        ++value_counts_[value];
        ++distance_counts_[distance_symbol];
        tokens_[token_count_] = value | distance_symbol << 10 | distance_extra << 15;
        if (++token_count_ == tokens_per_block) write_block();
    }

    void write_block();

    std::unique_ptr<std::uint32_t[]> tokens_;
    std::size_t token_count_ = 0;
    std::array<std::uint32_t, value_count> value_counts_{};
    std::array<std::uint32_t, no_distance + 1> distance_counts_{};

    std::unique_ptr<char[]> block_;
    std::string bytes_;
    std::uint64_t spare_bits_ = 0;  ///< Fewer than a byte's worth, left by the last block.
    std::uint32_t spare_count_ = 0;
};

}  // namespace rastile::codecs
