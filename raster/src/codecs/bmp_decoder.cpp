#include "codecs/byte_reader.hpp"

#include <fmt/core.h>

#include <array>
#include <bit>
#include <cstdlib>
#include <vector>

namespace rastile::codecs {
namespace {

enum class BmpPacking : std::uint32_t { plain, rle8, rle4, masks, masks_with_alpha = 6 };

struct BmpHeader {
    Size size;
    bool top_down = false;
    int bits = 0;
    BmpPacking packing = BmpPacking::plain;
    std::array<std::uint32_t, 4> masks{};  ///< Red, green, blue, alpha.
    std::vector<Color> palette;
    std::string_view pixels;

    [[nodiscard]] std::int64_t image_row(int stored_row) const {
        return top_down ? stored_row : size.height - 1 - stored_row;
    }
    /// Without the padding to four bytes, which the last row can lack.
    [[nodiscard]] std::int64_t row_bytes() const {
        return (std::int64_t{size.width} * bits + 7) / 8;
    }
    [[nodiscard]] std::int64_t pitch() const { return (row_bytes() + 3) / 4 * 4; }
};

void check_bmp_packing(const BmpHeader& header) {
    const int bits = header.bits;
    switch (header.packing) {
        case BmpPacking::plain:
            if (bits == 24 || (bits <= 32 && std::has_single_bit<unsigned>(bits))) return;
            break;
        case BmpPacking::rle8:
        case BmpPacking::rle4:
            if (bits == (header.packing == BmpPacking::rle8 ? 8 : 4)) return;
            break;
        case BmpPacking::masks:
        case BmpPacking::masks_with_alpha:
            if (bits == 16 || bits == 32) return;
            break;
    }
    fail_to_decode("BMP", fmt::format("compression {} at {} bits a pixel is not supported",
                                      static_cast<std::uint32_t>(header.packing), bits));
}

/// Later headers hold the masks, in what is left of `info`; after the older one, they follow it.
void read_bmp_masks(BmpHeader& header, ByteReader& info, ByteReader& file) {
    const bool stated =
        header.packing == BmpPacking::masks || header.packing == BmpPacking::masks_with_alpha;
    const bool follow = stated && info.rest().size() < 12;
    const std::size_t count = !follow ? std::min<std::size_t>(info.rest().size() / 4, 4)
                              : header.packing == BmpPacking::masks ? 3
                                                                    : 4;
    for (std::size_t i = 0; i < count; ++i) header.masks[i] = (follow ? file : info).u32();
    if (stated) return;
    const bool has_alpha = header.bits == 32 && header.masks[3] == 0xFF000000;
    header.masks = {0xFF0000, 0xFF00, 0xFF, has_alpha ? 0xFF000000 : 0};
    if (header.bits == 16) header.masks = {0x7C00, 0x3E0, 0x1F, 0};
}

BmpHeader read_bmp_header(std::string_view bytes, const Limits& limits) {
    ByteReader file(bytes, "BMP");
    file.skip(10);
    const std::uint32_t pixels_at = file.u32();
    const std::uint32_t info_length = file.u32();
    const bool oldest = info_length == 12;
    if (!oldest && (info_length < 16 || info_length > 124)) {
        fail_to_decode("BMP", "its header is of no known kind");
    }
    ByteReader info = file.section(info_length - 4);
    const std::int64_t width = oldest ? info.u16() : info.i32();
    const std::int64_t height = oldest ? info.u16() : info.i32();
    BmpHeader header{checked_size("BMP", width, std::abs(height), limits), height < 0};
    info.skip(2);
    header.bits = info.u16();
    std::uint32_t colors = 0;
    if (info_length >= 40) {
        header.packing = static_cast<BmpPacking>(info.u32());
        info.skip(12);
        colors = info.u32();
        info.skip(4);
    }
    check_bmp_packing(header);
    read_bmp_masks(header, info, file);

    const std::size_t entry_bytes = oldest ? 3 : 4;
    const auto position = [&] { return bytes.size() - file.rest().size(); };
    if (header.bits <= 8) {
        if (colors == 0 || colors > 1U << header.bits) colors = 1U << header.bits;
        while (header.palette.size() < colors &&
               (pixels_at == 0 || position() + entry_bytes <= pixels_at)) {
            const std::uint8_t* entry = byte_data(file.take(entry_bytes));
            header.palette.push_back({entry[2], entry[1], entry[0]});
        }
    }
    if (pixels_at > position()) file.skip(pixels_at - position());
    header.pixels = file.rest();
    return header;
}

/// Pixels that the runs jump over keep index 0.
std::vector<std::uint8_t> unpack_bmp_runs(const BmpHeader& header) {
    enum Escape : std::uint8_t { end_of_row, end_of_picture, jump };
    const int width = header.size.width;
    const int height = header.size.height;
    std::vector<std::uint8_t> indices(header.size.area());
    ByteReader data(header.pixels, "BMP");
    Point at;
    const auto put = [&](std::uint8_t index) {
        if (at.x < width) indices[header.image_row(at.y) * width + at.x++] = index;
    };
    while (at.y < height) {
        const int count = data.u8();
        const std::uint8_t value = data.u8();
        if (count > 0) {
            const int per_byte = 8 / header.bits;
            for (int i = 0; i < count; ++i) put(packed_index(&value, i % per_byte, header.bits));
        } else if (value == end_of_row) {
            at = {0, at.y + 1};
        } else if (value == end_of_picture) {
            break;
        } else if (value == jump) {
            at.x = std::min(width, at.x + data.u8());
            at.y += data.u8();
        } else {
            const std::uint8_t* run = byte_data(data.take((value * header.bits + 15) / 16 * 2));
            for (int i = 0; i < value; ++i) put(packed_index(run, i, header.bits));
        }
    }
    return indices;
}

std::vector<std::uint8_t> unpack_bmp_rows(const BmpHeader& header) {
    std::vector<std::uint8_t> indices(header.size.area());
    for (int y = 0; y < header.size.height; ++y) {
        const std::uint8_t* row = byte_data(header.pixels) + y * header.pitch();
        std::uint8_t* out = &indices[header.image_row(y) * header.size.width];
        for (int x = 0; x < header.size.width; ++x) out[x] = packed_index(row, x, header.bits);
    }
    return indices;
}

std::uint8_t masked_channel(std::uint32_t value, std::uint32_t mask, std::uint8_t unmasked) {
    if (mask == 0) return unmasked;
    const int shift = std::countr_zero(mask);
    const std::uint64_t level = (value & mask) >> shift;
    const std::uint64_t most = mask >> shift;
    return static_cast<std::uint8_t>(most == 255 ? level : (level * 255 + most / 2) / most);
}

Image read_bmp_colors(const BmpHeader& header) {
    const auto [red, green, blue, alpha] = header.masks;
    Image image(header.size);
    for (int y = 0; y < image.height(); ++y) {
        ByteReader row(header.pixels.substr(y * header.pitch()), "BMP");
        Pixel* out = image.view().row(static_cast<int>(header.image_row(y)));
        for (int x = 0; x < image.width(); ++x) {
            const std::uint32_t value = row.number(header.bits / 8);
            out[x] =
                premultiply({masked_channel(value, red, 0), masked_channel(value, green, 0),
                             masked_channel(value, blue, 0), masked_channel(value, alpha, 255)});
        }
    }
    return image;
}

}  // namespace

Image decode_bmp(std::string_view bytes, const Limits& limits) {
    const BmpHeader header = read_bmp_header(bytes, limits);
    if (header.packing == BmpPacking::rle8 || header.packing == BmpPacking::rle4) {
        return indexed_image(header.size, {unpack_bmp_runs(header), header.palette});
    }
    if (std::ssize(header.pixels) <
        (header.size.height - 1) * header.pitch() + header.row_bytes()) {
        fail_as_cut_off("BMP");
    }
    if (header.bits > 8) return read_bmp_colors(header);
    return indexed_image(header.size, {unpack_bmp_rows(header), header.palette});
}

}  // namespace rastile::codecs
