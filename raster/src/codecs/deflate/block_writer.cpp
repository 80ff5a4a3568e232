#include "codecs/deflate/block_writer.hpp"

#include "codecs/deflate/huffman.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

namespace rastile::codecs {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::uint32_t end_of_block = 256;
constexpr std::size_t length_symbols = 286;

/// Needs eight bytes of room past what it has written.
struct BitWriter {
    char* next;
    std::uint64_t held;
    std::uint32_t held_count;

    /// Takes up to 56 bits.
    void put(std::uint64_t bits, std::uint32_t count) {
        held |= bits << held_count;
        held_count += count;
        std::memcpy(next, &held, sizeof held);
        next += held_count / 8;
        held >>= held_count & ~7U;
        held_count &= 7;
    }
    void put(Code code) { put(code.bits, code.length); }
};

struct Symbol {
    std::uint32_t number = 0;
    Code extra;
};

Symbol length_symbol(std::size_t length) {
    if (length == longest_match) return {length_symbols - 1, {}};
    const auto offset = static_cast<std::uint32_t>(length - shortest_match);
    const auto extra_bits = static_cast<std::uint32_t>(std::bit_width(offset | 4) - 3);
    return {end_of_block + 1 + 4 * extra_bits + (offset >> extra_bits),
            {offset & ((1U << extra_bits) - 1), extra_bits}};
}

/// Code lengths in the run-length alphabet of a block's header.
void append_code_lengths(std::span<const Code> codes, std::vector<Symbol>& symbols) {
    for (std::size_t i = 0; i < codes.size();) {
        const std::uint32_t length = codes[i].length;
        const bool repeats = i > 0 && codes[i - 1].length == length;
        const std::uint32_t most = length == 0 ? 138 : repeats ? 6 : 1;
        std::uint32_t run = 1;
        while (run < most && i + run < codes.size() && codes[i + run].length == length) ++run;
        if (run < 3) {
            symbols.push_back({length, {}});
            run = 1;
        } else if (length != 0) {
            symbols.push_back({16, {run - 3, 2}});
        } else {
            symbols.push_back(run < 11 ? Symbol{17, {run - 3, 3}} : Symbol{18, {run - 11, 7}});
        }
        i += run;
    }
}

void write_block_header(BitWriter& out, std::span<const Code> lengths,
                        std::span<const Code> distances) {
    std::vector<Symbol> symbols;
    append_code_lengths(lengths, symbols);
    append_code_lengths(distances, symbols);
    constexpr std::array order{16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15};
    std::array<std::uint32_t, order.size()> counts{};
    for (const Symbol& symbol : symbols) ++counts[symbol.number];
    const std::vector<Code> codes = huffman_code(counts, 7);

    out.put(0b100, 3);  // Not final; dynamic codes.
    out.put(lengths.size() - 257, 5);
    out.put(distances.size() - 1, 5);
    out.put(order.size() - 4, 4);
    for (const int number : order) out.put(codes[number].length, 3);
    for (const Symbol& symbol : symbols) {
        out.put(codes[symbol.number]);
        out.put(symbol.extra);
    }
}

}  // namespace

// A token takes at most 48 bits, and a header under 1024 bytes.
BlockWriter::BlockWriter()
    : tokens_(new std::uint32_t[tokens_per_block]), block_(new char[6 * tokens_per_block + 1024]) {}

void BlockWriter::literals(const std::uint8_t* bytes, std::size_t count) {
    while (count > 0) {
        const std::size_t taken = std::min(count, tokens_per_block - token_count_);
        std::uint32_t* const tokens = tokens_.get() + token_count_;
        for (std::size_t i = 0; i < taken; ++i) {
            const std::uint32_t byte = bytes[i];
            ++value_counts_[byte];
            tokens[i] = byte | no_distance << 10;
        }
        bytes += taken;
        count -= taken;
        if ((token_count_ += taken) == tokens_per_block) write_block();
    }
}

void BlockWriter::write_block() {
    std::array<std::uint32_t, length_symbols> counts{};
    std::copy_n(value_counts_.begin(), first_length, counts.begin());
    counts[end_of_block] = 1;
    for (std::size_t length = shortest_match; length <= longest_match; ++length) {
        counts[length_symbol(length).number] += value_counts_[first_length + length];
    }
    const std::vector<Code> lengths = huffman_code(counts, 15);
    const std::vector<Code> distances =
        huffman_code(std::span(distance_counts_).first(no_distance), 15);

    // With extra bits folded in and an empty code for "no distance", a token needs no branch.
    std::array<Code, value_count> values{};
    std::copy_n(lengths.begin(), first_length, values.begin());
    for (std::size_t length = shortest_match; length <= longest_match; ++length) {
        const auto [number, extra] = length_symbol(length);
        const Code code = lengths[number];
        values[first_length + length] = {code.bits | extra.bits << code.length,
                                         code.length + extra.length};
    }
    std::array<Code, no_distance + 1> heads{};
    std::array<std::uint32_t, no_distance + 1> full_lengths{};
    for (std::uint32_t symbol = 0; symbol < no_distance; ++symbol) {
        heads[symbol] = distances[symbol];
        full_lengths[symbol] = heads[symbol].length + (symbol < 4 ? 0 : symbol / 2 - 1);
    }

    BitWriter header{block_.get(), spare_bits_, spare_count_};
    write_block_header(header, lengths, distances);
    BitWriter out = header;  // A copy whose address is never taken can stay in registers.
    for (const std::uint32_t token : std::span(tokens_.get(), token_count_)) {
        const Code value = values[token & 1023];
        const std::uint32_t symbol = token >> 10 & 31;
        const std::uint64_t distance = heads[symbol].bits | (token >> 15) << heads[symbol].length;
        out.put(value.bits | distance << value.length, value.length + full_lengths[symbol]);
    }
    out.put(lengths[end_of_block]);

    bytes_.append(block_.get(), out.next);
    spare_bits_ = out.held;
    spare_count_ = out.held_count;
    token_count_ = 0;
    value_counts_ = {};
    distance_counts_ = {};
}

void BlockWriter::finish(std::string& out) {
    if (token_count_ > 0) write_block();
    // An empty stored block: three zero bits, padding, then its length and the complement.
    bytes_ += static_cast<char>(std::exchange(spare_bits_, 0));
    if (std::exchange(spare_count_, 0) + 3 > 8) bytes_ += '\0';
    bytes_.append("\0\0\xFF\xFF", 4);
    out += bytes_;
    bytes_.clear();
}

}  // namespace rastile::codecs
