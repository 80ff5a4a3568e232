#include "codecs/png/encoders.hpp"

#include <libdeflate.h>
#include <lodepng.h>

#include <cstdlib>
#include <new>

namespace rastile::codecs {
namespace {

unsigned deflate_png_rows(unsigned char** out, std::size_t* out_size, const unsigned char* in,
                          std::size_t in_size, const LodePNGCompressSettings* settings) {
    libdeflate_compressor* compressor =
        libdeflate_alloc_compressor(*static_cast<const int*>(settings->custom_context));
    if (compressor == nullptr) return 1;
    const std::size_t bound = libdeflate_zlib_compress_bound(compressor, in_size);
    *out = static_cast<unsigned char*>(std::malloc(bound));
    *out_size = *out ? libdeflate_zlib_compress(compressor, in, in_size, *out, bound) : 0;
    libdeflate_free_compressor(compressor);
    return *out_size == 0 ? 1 : 0;
}

std::vector<std::uint8_t> all_samples(Batches& picture, const PngLayout& layout) {
    const auto width = static_cast<std::size_t>(picture.size().width);
    std::vector<std::uint8_t> samples(picture.size().area() * layout.pixel_bytes());
    for (int top = 0; top < picture.size().height;) {
        const ConstImageView batch = picture.fetch(top);
        for (int y = 0; y < batch.size.height; ++y, ++top) {
            layout.convert({batch.row(y), width}, &samples[top * width * layout.pixel_bytes()]);
        }
    }
    return samples;
}

}  // namespace

void encode_whole_png(Batches& picture, const PngLayout& layout, Compression compression,
                      const ByteSink& sink) {
    const int level = compression == Compression::small ? 10 : 5;
    lodepng::State state;
    state.encoder.auto_convert = 0;
    state.encoder.zlibsettings.custom_zlib = deflate_png_rows;
    state.encoder.zlibsettings.custom_context = &level;
    for (LodePNGColorMode* mode : {&state.info_raw, &state.info_png.color}) {
        mode->colortype = static_cast<LodePNGColorType>(layout.type);
        for (const Pixel pixel : layout.palette.colors()) {
            const Color color = unpremultiply(pixel);
            lodepng_palette_add(mode, color.r, color.g, color.b, color.a);
        }
    }

    const std::vector<std::uint8_t> samples = all_samples(picture, layout);
    const auto encode = [&](LodePNGFilterStrategy filter) {
        state.encoder.filter_strategy = filter;
        std::vector<unsigned char> png;
        const Size size = picture.size();
        // With settings this fixed, it can only fail for lack of memory.
        if (lodepng::encode(png, samples, size.width, size.height, state) != 0) {
            throw std::bad_alloc();
        }
        return png;
    };
    std::vector<unsigned char> png = encode(LFS_ZERO);
    // A picture that packs very well as it is would gain nothing from a filter.
    const bool tries_filters =
        layout.type != ColorType::indexed &&
        (compression == Compression::small || png.size() > samples.size() / 32);
    for (const LodePNGFilterStrategy filter : {LFS_TWO, LFS_FOUR}) {
        if (!tries_filters) break;
        std::vector<unsigned char> filtered = encode(filter);
        if (filtered.size() < png.size()) png.swap(filtered);
    }
    sink({reinterpret_cast<const char*>(png.data()), png.size()});
}

}  // namespace rastile::codecs
