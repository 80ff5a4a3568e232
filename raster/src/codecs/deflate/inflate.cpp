#include "codecs/deflate/inflate.hpp"

#include <libdeflate.h>

namespace rastile::codecs {

std::optional<std::size_t> inflate_zlib(std::string_view packed,
                                        std::span<std::uint8_t> out) noexcept {
    libdeflate_decompressor* decompressor = libdeflate_alloc_decompressor();
    if (decompressor == nullptr) return std::nullopt;
    std::size_t length = 0;
    const libdeflate_result result = libdeflate_zlib_decompress(
        decompressor, packed.data(), packed.size(), out.data(), out.size(), &length);
    libdeflate_free_decompressor(decompressor);
    if (result != LIBDEFLATE_SUCCESS) return std::nullopt;
    return length;
}

}  // namespace rastile::codecs
