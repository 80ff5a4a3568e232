#include "codecs/byte_reader.hpp"

#include <algorithm>
#include <cstring>
#include <memory>

// Only TGA, and with internal linkage, so that a game can have an stb_image of its own.
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_TGA
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_NO_SIMD
#define STBI_NO_FAILURE_STRINGS
#ifdef __clang_analyzer__
#undef STB_IMAGE_IMPLEMENTATION
#undef STB_IMAGE_STATIC
#endif
#include <stb_image.h>

namespace rastile::codecs {
namespace {

constexpr std::size_t tga_header_bytes = 18;

struct TgaHeader {
    int id_bytes = 0;
    int palette_kind = 0;
    int kind = 0;  ///< 1 indexed, 2 colour or 3 grey; and 8 more if it has runs.
    int palette_length = 0;
    int palette_bits = 0;
    Size size;
    int bits = 0;
    bool right_to_left = false;

    explicit TgaHeader(std::string_view bytes) noexcept {
        const std::uint8_t* const at = byte_data(bytes);
        id_bytes = at[0];
        palette_kind = at[1];
        kind = at[2];
        palette_length = at[5] | at[6] << 8;
        palette_bits = at[7];
        size = {at[12] | at[13] << 8, at[14] | at[15] << 8};
        bits = at[16];
        right_to_left = (at[17] & 0x10) != 0;
    }

    [[nodiscard]] std::size_t palette_bytes() const {
        return std::size_t{1} * palette_kind * palette_length * ((palette_bits + 7) / 8);
    }
};

/// stb_image makes up the pixels of a file that is cut off, so their bytes are counted first.
void check_tga_is_whole(std::string_view bytes, const TgaHeader& header) {
    ByteReader file(bytes, "TGA");
    file.skip(tga_header_bytes + header.id_bytes + header.palette_bytes());
    const std::uint64_t pixel_bytes = (header.bits + 7) / 8;
    if (header.kind < 8) return file.skip(header.size.area() * pixel_bytes);
    for (std::int64_t left = header.size.area(); left > 0;) {
        const int packet = file.u8();
        const std::int64_t count = std::min<std::int64_t>((packet & 127) + 1, left);
        file.skip(packet < 128 ? count * pixel_bytes : pixel_bytes);
        left -= count;
    }
}

}  // namespace

bool looks_like_tga(std::string_view bytes) noexcept {
    if (bytes.size() < tga_header_bytes) return false;
    const TgaHeader header(bytes);
    const int kind = header.kind & ~8;
    return header.palette_kind <= 1 && kind >= 1 && kind <= 3 && !header.size.empty() &&
           (header.bits == 15 || (header.bits % 8 == 0 && header.bits >= 8 && header.bits <= 32));
}

StraightImage decode_tga(std::string_view bytes, const Limits& limits) {
    const TgaHeader header(bytes);
    const Size size = checked_size("TGA", header.size.width, header.size.height, limits);
    check_tga_is_whole(bytes, header);

    // stb_image refuses a palette that the pixels do not use, and misreads where one starts.
    std::string plain(bytes);
    if (header.palette_kind == 1 && (header.kind & ~8) != 1) {
        plain.erase(tga_header_bytes + header.id_bytes, header.palette_bytes());
        plain[1] = 0;
    } else if (const std::size_t first = byte_data(bytes)[3] | byte_data(bytes)[4] << 8;
               header.palette_kind == 1 && first > 0) {
        const std::size_t length = std::min<std::size_t>(first + header.palette_length, 0xFFFF);
        plain.insert(tga_header_bytes + header.id_bytes, first * ((header.palette_bits + 7) / 8),
                     '\0');
        plain.replace(3, 4,
                      {'\0', '\0', static_cast<char>(length), static_cast<char>(length >> 8)});
    }
    Size decoded;
    const std::unique_ptr<stbi_uc, void (*)(void*)> rgba(
        stbi_load_from_memory(byte_data(plain),
                              static_cast<int>(std::min<std::size_t>(plain.size(), INT32_MAX)),
                              &decoded.width, &decoded.height, nullptr, sizeof(Color)),
        stbi_image_free);
    if (!rgba || decoded != size) fail_to_decode("TGA", "its header is damaged");
    StraightImage image{size, std::vector<Color>(size.area())};
    std::memcpy(static_cast<void*>(image.colors.data()), rgba.get(), size.area() * sizeof(Color));
    for (auto row = image.colors.begin(); header.right_to_left && row != image.colors.end();
         row += size.width) {
        std::reverse(row, row + size.width);
    }
    return image;
}

}  // namespace rastile::codecs
