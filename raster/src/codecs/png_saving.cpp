#include <rastile/core/diagnostic.hpp>
#include <rastile/raster/image_file.hpp>

#include "codecs/png_format.hpp"
#include "core/file.hpp"

#include <libdeflate.h>
#include <lodepng.h>

namespace rastile {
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

}  // namespace

void stream_png(Size size, const RowSource& rows, const ByteSink& sink, const PngOptions& options) {
    if (size.empty()) {
        throw Error("bad-argument", "a PNG cannot be empty", "give at least one pixel");
    }
    std::vector<Color> colors;
    for (int top = 0; top < size.height;) {
        const ConstImageView band = rows(top, std::min(64, size.height - top));
        for (int y = 0; y < band.size.height; ++y, ++top) {
            for (int x = 0; x < size.width; ++x) colors.push_back(unpremultiply(band.at(x, y)));
        }
    }
    const int level = options.compression == Compression::small ? 9 : 1;
    lodepng::State state;
    state.encoder.auto_convert = 0;
    state.encoder.filter_strategy = LFS_ZERO;
    state.encoder.zlibsettings.custom_zlib = deflate_png_rows;
    state.encoder.zlibsettings.custom_context = &level;
    std::vector<unsigned char> png;
    if (lodepng::encode(png, &colors.front().r, size.width, size.height, state) != 0) {
        throw std::bad_alloc();
    }
    sink({reinterpret_cast<const char*>(png.data()), png.size()});
}

void save_png(const std::filesystem::path& file, ConstImageView image, const PngOptions& options) {
    OutputFile output(file);
    stream_png(
        image.size,
        [&](int top, int wanted) {
            return image.cropped({0, top, image.size.width, wanted});
        },
        [&](std::string_view bytes) { output.write(bytes); }, options);
    output.commit();
}

}  // namespace rastile
