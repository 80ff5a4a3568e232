#pragma once
#include <libdeflate.h>

#include <cstdlib>
#include <memory>
#include <string>

#include "raster/lazy_image.hpp"

namespace rastile::fuzz {

inline std::string png_chunk_of(const std::string& body) {
    const auto big_endian = [](std::size_t value) {
        return std::string{static_cast<char>(value >> 24), static_cast<char>(value >> 16),
                           static_cast<char>(value >> 8), static_cast<char>(value)};
    };
    return big_endian(body.size() - 4) + body +
           big_endian(libdeflate_crc32(0, body.data(), body.size()));
}

/// Checksums would stop nearly every mutation, so the input is a PNG's parts: 13 bytes of header,
/// 12 of palette, 2 of transparency, and then the filtered rows.
inline std::string png_from_parts(std::string_view bytes) {
    if (bytes.size() < 27) return "";
    static libdeflate_compressor* const compressor = libdeflate_alloc_compressor(1);
    const std::string_view rows = bytes.substr(27);
    std::string packed(libdeflate_zlib_compress_bound(compressor, rows.size()), '\0');
    packed.resize(libdeflate_zlib_compress(compressor, rows.data(), rows.size(), packed.data(),
                                           packed.size()));
    const bool has_transparency = bytes[9] == 0 || bytes[9] == 3;
    return "\x89PNG\r\n\x1a\n" + png_chunk_of("IHDR" + std::string(bytes.substr(0, 13))) +
           png_chunk_of("PLTE" + std::string(bytes.substr(13, 12))) +
           (has_transparency ? png_chunk_of("tRNS" + std::string(bytes.substr(25, 2))) : "") +
           png_chunk_of("IDAT" + packed) + png_chunk_of("IEND");
}

inline void fuzz_png(std::string_view bytes, const Limits& limits) {
    const LazyImage image(png_from_parts(bytes), {.limits = limits});
    const Rect area{image.size().width / 3, image.size().height / 2, (image.size().width + 2) / 3,
                    1};
    const Sprite part = image.parts({&area, 1}).front();
    if (Image(part.view()) != Image(image.whole()->view().cropped(area))) std::abort();
}

}  // namespace rastile::fuzz
