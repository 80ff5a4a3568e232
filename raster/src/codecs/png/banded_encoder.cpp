#include "codecs/png/encoders.hpp"
#include "codecs/png/filtering.hpp"
#include "codecs/png/format.hpp"

#include <libdeflate.h>

namespace rastile::codecs {
namespace {

std::string big_endian_bytes(std::uint32_t value) {
    return {static_cast<char>(value >> 24), static_cast<char>(value >> 16),
            static_cast<char>(value >> 8), static_cast<char>(value)};
}

std::string png_chunk(std::string_view type, std::string_view data) {
    std::string chunk = big_endian_bytes(static_cast<std::uint32_t>(data.size()));
    chunk.reserve(data.size() + 12);
    chunk.append(type).append(data);
    chunk += big_endian_bytes(libdeflate_crc32(0, chunk.data() + 4, chunk.size() - 4));
    return chunk;
}

std::string chunks_before_rows(Size size, const PngLayout& layout) {
    const std::string format{8, static_cast<char>(layout.type), 0, 0, 0};
    std::string chunks(png_signature);
    chunks +=
        png_chunk("IHDR", big_endian_bytes(size.width) + big_endian_bytes(size.height) + format);
    std::string colors;
    std::string alphas;
    for (const Pixel pixel : layout.palette.colors()) {
        const Color color = unpremultiply(pixel);
        for (const std::uint8_t channel : {color.r, color.g, color.b}) {
            colors += static_cast<char>(channel);
        }
        if (color.a != 255) alphas += static_cast<char>(color.a);
    }
    if (!colors.empty()) chunks += png_chunk("PLTE", colors);
    if (!alphas.empty()) chunks += png_chunk("tRNS", alphas);
    return chunks + png_chunk("IDAT", "\x78\x01");  // The zlib header.
}

/// The Adler-32 of some bytes (RFC 1950), in a form that can be joined to the next ones'.
struct AdlerSum {
    std::uint32_t value = 1;
    std::uint64_t length = 0;

    void append(AdlerSum next) {
        // Had `next` started from our first sum and not from 1, each of its bytes would have
        // added that much more to its second sum.
        constexpr std::uint64_t modulus = 65521;
        const std::uint64_t head_start = (value & 0xFFFF) + modulus - 1;
        const std::uint64_t first = head_start + (next.value & 0xFFFF);
        const std::uint64_t second = (value >> 16) + (next.value >> 16) + head_start * next.length;
        value = static_cast<std::uint32_t>(second % modulus << 16 | first % modulus);
        length += next.length;
    }
};

struct PackedBand {
    std::string chunk;
    AdlerSum sum;
};

/// One thread's buffers.
class BandPacker {
public:
    PackedBand pack(ConstImageView band, const PngLayout& layout, Compression compression) {
        lines_.resize(band.size.width, band.size.height, layout.pixel_bytes());
        for (int y = 0; y < band.size.height; ++y) {
            *lines_.row(y) = 0;
            layout.convert({band.row(y), static_cast<std::size_t>(band.size.width)},
                           lines_.row(y) + 1);
        }
        PackedBand plain = pack_lines(compression);
        if (!worth_filtering(layout, compression, lines_.size(), plain.chunk.size())) return plain;
        apply_filter(lines_);
        PackedBand filtered = pack_lines(compression);
        if (filtered.chunk.size() < plain.chunk.size()) return filtered;
        return plain;
    }

private:
    PackedBand pack_lines(Compression compression) {
        blocks_.clear();
        if (compression == Compression::small) {
            match_thoroughly(lines_, upper_);
            upper_.finish(blocks_);
        } else {
            match_quickly(lines_, upper_, lower_);
            upper_.finish(blocks_);
            lower_.finish(blocks_);
        }
        return {png_chunk("IDAT", blocks_),
                {libdeflate_adler32(1, lines_.row(0), lines_.size()), lines_.size()}};
    }

    Scanlines lines_;
    BlockWriter upper_;
    BlockWriter lower_;
    std::string blocks_;
};

}  // namespace

void encode_banded_png(Batches& picture, const PngLayout& layout, Compression compression,
                       const ByteSink& sink) {
    sink(chunks_before_rows(picture.size(), layout));
    std::vector<BandPacker> packers(picture.threads());
    std::vector<PackedBand> bands(picture.bands_per_batch());
    AdlerSum sum;
    for (int top = 0; top < picture.size().height;) {
        const ConstImageView batch = picture.fetch(top);
        top += batch.size.height;
        const int count =
            picture.for_each_band(batch, [&](ConstImageView band, int index, int worker) {
                bands[index] = packers[worker].pack(band, layout, compression);
            });
        for (const PackedBand& band : std::span(bands).first(count)) {
            sink(band.chunk);
            sum.append(band.sum);
        }
    }
    const std::string empty_final_block{3, 0};
    sink(png_chunk("IDAT", empty_final_block + big_endian_bytes(sum.value)) +
         png_chunk("IEND", ""));
}

}  // namespace rastile::codecs
