#pragma once
#include <cstdint>
#include <span>
#include <vector>

namespace rastile::codecs {

/// Bits in the order that deflate stores them, the first one lowest.
struct Code {
    std::uint32_t bits = 0;
    std::uint32_t length = 0;
};

/// A complete canonical Huffman code (RFC 1951, 3.2.2) of at most `longest` bits a symbol.
/// Unused symbols get length 0, except as needed to make the two that decoders insist on.
[[nodiscard]] std::vector<Code> huffman_code(std::span<const std::uint32_t> counts, int longest);

}  // namespace rastile::codecs
