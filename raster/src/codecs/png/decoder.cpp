#include "codecs/byte_reader.hpp"
#include "codecs/deflate/inflate.hpp"
#include "codecs/png/format.hpp"
#include "codecs/png/unfiltering.hpp"

#include <fmt/core.h>
#include <libdeflate.h>
#include <lodepng.h>

#include <cstdlib>
#include <cstring>
#include <memory>
#include <string>

namespace rastile::codecs {
namespace {

struct FreeBytes {
    void operator()(unsigned char* bytes) const { std::free(bytes); }
};

/// What lodepng's C functions return.
using MallocBytes = std::unique_ptr<unsigned char, FreeBytes>;

/// The chunks that decide pixels, so that a damaged note or colour profile does no harm. Their
/// checksums are tested here, where it is many times quicker.
std::vector<std::string_view> essential_chunks(std::string_view bytes) {
    ByteReader file(bytes, "PNG");
    file.skip(png_signature.size());
    std::vector<std::string_view> kept;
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
        kept.push_back(start.substr(0, body.size() + 8));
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

/// Null if the data is damaged or falls short.
MallocBytes inflate_rows(std::string_view packed, std::size_t expected) {
    // Some writers leave a little surplus, which other readers forgive.
    const std::size_t capacity = expected + (1 << 16);
    MallocBytes rows(static_cast<unsigned char*>(std::malloc(capacity)));
    if (!rows || inflate_zlib(packed, {rows.get(), capacity}).value_or(0) < expected)
        return nullptr;
    rows.get()[expected] = 0;
    return rows;
}

unsigned inflate_for_lodepng(unsigned char** out, std::size_t* out_size, const unsigned char* in,
                             std::size_t in_size, const LodePNGDecompressSettings* settings) {
    *out_size = *static_cast<const std::size_t*>(settings->custom_context);
    *out = inflate_rows({reinterpret_cast<const char*>(in), in_size}, *out_size).release();
    return *out == nullptr ? 1 : 0;
}

constexpr unsigned custom_zlib_failed = 110;

void check_lodepng(unsigned error) {
    if (error == custom_zlib_failed) fail_to_decode("PNG", "its compressed data is damaged");
    if (error != 0) fail_to_decode("PNG", lodepng_error_text(error));
}

/// From straight R, G, B and A bytes.
void premultiply_row(const std::uint8_t* rgba, std::span<Pixel> pixels) {
    for (Pixel& pixel : pixels) {
        Color color;
        std::memcpy(&color, rgba, sizeof color);
        rgba += sizeof color;
        pixel = color.a == 255 ? premultiply({color.r, color.g, color.b})
                : color.a == 0 ? 0
                               : premultiply(color);
    }
}

/// A file's samples, unpacked as far as some areas need them.
class PngSamples {
public:
    PngSamples(std::string_view bytes, std::span<const Rect> areas, const Limits& limits)
        : size_(png_size(bytes, limits)) {
        state_.decoder.ignore_crc = 1;
        state_.decoder.color_convert = 0;
        check_lodepng(lodepng_inspect(nullptr, nullptr, &state_, byte_data(bytes), bytes.size()));
        const std::vector<std::string_view> chunks = essential_chunks(bytes);
        const std::int64_t length = filtered_length(size_, state_.info_png);
        if (length / greatest_deflate_ratio > std::ssize(bytes)) fail_as_cut_off("PNG");
        check_expansion(length, limits);
        bits_ = lodepng_get_bpp(&mode());
        if (state_.info_png.interlace_method != 0 || bits_ < 8) {
            unpack_with_lodepng(chunks, length);
        } else {
            unpack_rows(chunks, length, areas);
        }
    }

    [[nodiscard]] Image cut(Rect area) const {
        if (mode().colortype == LCT_PALETTE) return cut_indices(area);
        Image image(area.size());
        const LodePNGColorMode wanted = lodepng_color_mode_make(LCT_RGBA, 8);
        std::vector<std::uint8_t> rgba((area.width + std::size_t{8}) * 4);
        for (int y = 0; y < area.height; ++y) {
            const std::size_t bit = first_bit(area.x, area.y + y);
            const auto skipped = static_cast<unsigned>(bit % 8 / bits_);
            check_lodepng(lodepng_convert(rgba.data(), samples_.get() + bit / 8, &wanted, &mode(),
                                          skipped + area.width, 1));
            premultiply_row(&rgba[skipped * std::size_t{4}],
                            {image.view().row(y), static_cast<std::size_t>(area.width)});
        }
        return image;
    }

private:
    [[nodiscard]] const LodePNGColorMode& mode() const { return state_.info_png.color; }

    [[nodiscard]] std::size_t first_bit(int x, int y) const {
        return (y + std::size_t{1}) * filter_bits_ + (std::size_t{1} * y * size_.width + x) * bits_;
    }

    void unpack_with_lodepng(std::span<const std::string_view> chunks, std::size_t length) {
        std::string png(png_signature);
        for (const std::string_view chunk : chunks) png += chunk;
        state_.decoder.zlibsettings.custom_zlib = inflate_for_lodepng;
        state_.decoder.zlibsettings.custom_context = &length;
        unsigned char* decoded = nullptr;
        unsigned width = 0;
        unsigned height = 0;
        const unsigned error =
            lodepng_decode(&decoded, &width, &height, &state_, byte_data(png), png.size());
        state_.decoder.zlibsettings.custom_context = nullptr;
        samples_.reset(decoded);
        check_lodepng(error);
    }

    void unpack_rows(std::span<const std::string_view> chunks, std::size_t length,
                     std::span<const Rect> areas) {
        std::string packed;
        for (const std::string_view chunk : chunks) {
            const std::string_view type = chunk.substr(4, 4);
            if (type == "IDAT") {
                packed += chunk.substr(8, chunk.size() - 12);
            } else if (type == "PLTE" || type == "tRNS") {
                check_lodepng(lodepng_inspect_chunk(&state_, 0, byte_data(chunk), chunk.size()));
            } else if (type != "IHDR" && type != "IEND") {
                fail_to_decode("PNG", "it needs a chunk of an unknown kind");
            }
        }
        if (mode().colortype == LCT_PALETTE && mode().palettesize == 0) {
            fail_to_decode("PNG", "it has no palette");
        }
        samples_ = inflate_rows(packed, length);
        if (!samples_) check_lodepng(custom_zlib_failed);
        filter_bits_ = 8;
        unfilter({samples_.get(), length}, length / size_.height, bits_ / 8, areas);
    }

    [[nodiscard]] Image cut_indices(Rect area) const {
        Indexing indexing;
        for (std::size_t i = 0; i < mode().palettesize; ++i) {
            const unsigned char* entry = mode().palette + 4 * i;
            indexing.palette.push_back({entry[0], entry[1], entry[2], entry[3]});
        }
        indexing.indices.resize(area.area());
        std::uint8_t* index = indexing.indices.data();
        for (int y = area.y; y < area.bottom(); ++y, index += area.width) {
            const std::size_t first = first_bit(area.x, y) / bits_;
            if (bits_ == 8) std::copy_n(samples_.get() + first, area.width, index);
            for (int x = 0; bits_ < 8 && x < area.width; ++x) {
                index[x] = packed_index(samples_.get(), first + x, static_cast<int>(bits_));
            }
        }
        return indexed_image(area.size(), std::move(indexing));
    }

    Size size_;
    lodepng::State state_;
    std::size_t bits_ = 0;         ///< Of a pixel.
    std::size_t filter_bits_ = 0;  ///< Before each row. Rows have no other padding.
    MallocBytes samples_;
};

}  // namespace

Size png_size(std::string_view bytes, const Limits& limits) {
    constexpr std::size_t header_end = 33;
    if (bytes.size() < header_end) fail_as_cut_off("PNG");
    lodepng::State state;
    unsigned width = 0;
    unsigned height = 0;
    check_lodepng(lodepng_inspect(&width, &height, &state, byte_data(bytes), bytes.size()));
    return checked_size("PNG", width, height, limits);
}

std::vector<Image> decode_png_parts(std::string_view bytes, std::span<const Rect> areas,
                                    const Limits& limits) {
    const PngSamples samples(bytes, areas, limits);
    std::vector<Image> parts;
    for (const Rect area : areas) parts.push_back(samples.cut(area));
    return parts;
}

Image decode_png(std::string_view bytes, const Limits& limits) {
    const Rect whole = Rect::at({}, png_size(bytes, limits));
    return PngSamples(bytes, {&whole, 1}, limits).cut(whole);
}

}  // namespace rastile::codecs
