#include "codecs/byte_reader.hpp"
#include "codecs/deflate/inflate.hpp"
#include "codecs/png/format.hpp"

#include <fmt/core.h>
#include <libdeflate.h>
#include <lodepng.h>

#include <cstdlib>
#include <memory>
#include <string>

namespace rastile::codecs {
namespace {

struct FreeBytes {
    void operator()(unsigned char* bytes) const { std::free(bytes); }
};

/// What lodepng's C functions return.
using MallocBytes = std::unique_ptr<unsigned char, FreeBytes>;

/// The file with only the chunks that decide pixels, so that a damaged note or colour profile
/// does no harm. Their checksums are tested here, where it is many times quicker.
std::string essential_chunks(std::string_view bytes) {
    ByteReader file(bytes, "PNG");
    std::string kept(file.take(png_signature.size()));
    kept.reserve(bytes.size());
    while (true) {
        const std::string_view start = file.rest();
        const std::string_view body = file.take(std::uint64_t{file.big_endian_u32()} + 4);
        const std::uint32_t checksum = file.big_endian_u32();
        const std::string_view type = body.substr(0, 4);
        const bool ancillary = (type.front() & 0x20) != 0;
        if (ancillary && type != "tRNS") continue;
        if (libdeflate_crc32(0, body.data(), body.size()) != checksum) {
            fail_to_decode("PNG", "a chunk does not match its checksum");
        }
        kept += start.substr(0, body.size() + 8);
        if (type == "IEND") return kept;
    }
}

/// The length of the unpacked data: each row of each pass, with its filter byte.
std::int64_t filtered_length(Size size, const LodePNGInfo& info) {
    const std::int64_t bits = lodepng_get_bpp(&info.color);
    const auto pass_length = [&](Point first, Point step) -> std::int64_t {
        const int columns = ceil_div(size.width - first.x, step.x);
        const int rows = ceil_div(size.height - first.y, step.y);
        return columns <= 0 ? 0 : rows * (1 + (columns * bits + 7) / 8);
    };
    if (info.interlace_method == 0) return pass_length({0, 0}, {1, 1});
    std::int64_t length = pass_length({0, 0}, {8, 8});
    for (const int step : {8, 4, 2}) {
        length += pass_length({step / 2, 0}, {step, step});
        length += pass_length({0, step / 2}, {step / 2, step});
    }
    return length;
}

unsigned inflate_png_rows(unsigned char** out, std::size_t* out_size, const unsigned char* in,
                          std::size_t in_size, const LodePNGDecompressSettings* settings) {
    // Some writers leave a little surplus, which other readers forgive.
    const std::size_t expected = *static_cast<const std::size_t*>(settings->custom_context);
    const std::size_t capacity = expected + (1 << 16);
    *out = static_cast<unsigned char*>(std::malloc(capacity));
    if (*out == nullptr) return 1;
    const auto length =
        inflate_zlib({reinterpret_cast<const char*>(in), in_size}, {*out, capacity});
    *out_size = std::min(length.value_or(0), expected);
    return length ? 0 : 1;
}

void check_lodepng(unsigned error) {
    constexpr unsigned custom_zlib_failed = 110;
    if (error == custom_zlib_failed) fail_to_decode("PNG", "its compressed data is damaged");
    if (error != 0) fail_to_decode("PNG", lodepng_error_text(error));
}

Image from_png_indices(Size size, const std::uint8_t* packed, const LodePNGColorMode& mode) {
    Indexing indexing;
    for (std::size_t i = 0; i < mode.palettesize; ++i) {
        const unsigned char* entry = mode.palette + 4 * i;
        indexing.palette.push_back({entry[0], entry[1], entry[2], entry[3]});
    }
    indexing.indices.resize(size.area());
    for (std::size_t i = 0; i < indexing.indices.size(); ++i) {
        indexing.indices[i] = packed_index(packed, i, static_cast<int>(mode.bitdepth));
    }
    return indexed_image(size, std::move(indexing));
}

Image from_png_samples(Size size, MallocBytes samples, const LodePNGColorMode& mode) {
    Image image(size);
    Pixel* pixels = image.view().pixels;
    auto* rgba = reinterpret_cast<unsigned char*>(pixels);
    const LodePNGColorMode wanted = lodepng_color_mode_make(LCT_RGBA, 8);
    check_lodepng(lodepng_convert(rgba, samples.get(), &wanted, &mode, size.width, size.height));
    for (std::int64_t i = 0; i < size.area(); ++i, rgba += 4) {
        const Color color{rgba[0], rgba[1], rgba[2], rgba[3]};
        pixels[i] = color.a == 255 ? premultiply({color.r, color.g, color.b}) : premultiply(color);
    }
    return image;
}

}  // namespace

Image decode_png(std::string_view bytes, const Limits& limits) {
    lodepng::State state;
    state.decoder.ignore_crc = 1;
    state.decoder.color_convert = 0;
    unsigned width = 0;
    unsigned height = 0;
    constexpr std::size_t header_end = 33;
    if (bytes.size() < header_end) fail_as_cut_off("PNG");
    check_lodepng(lodepng_inspect(&width, &height, &state, byte_data(bytes), bytes.size()));
    const Size size = checked_size("PNG", width, height, limits);

    const std::string png = essential_chunks(bytes);
    const std::int64_t length = filtered_length(size, state.info_png);
    if (length / greatest_deflate_ratio > std::ssize(png)) fail_as_cut_off("PNG");
    check_expansion(length, limits);

    const auto expected = static_cast<std::size_t>(length);
    state.decoder.zlibsettings.custom_zlib = inflate_png_rows;
    state.decoder.zlibsettings.custom_context = &expected;
    unsigned char* decoded = nullptr;
    const unsigned error =
        lodepng_decode(&decoded, &width, &height, &state, byte_data(png), png.size());
    MallocBytes samples(decoded);
    check_lodepng(error);

    const LodePNGColorMode& mode = state.info_png.color;
    if (mode.colortype == LCT_PALETTE) return from_png_indices(size, samples.get(), mode);
    return from_png_samples(size, std::move(samples), mode);
}

}  // namespace rastile::codecs
