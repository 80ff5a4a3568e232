#include <rastile/core/diagnostic.hpp>
#include <rastile/raster/image_file.hpp>

#include "codecs/decoding.hpp"
#include "codecs/png/encoders.hpp"
#include "core/file.hpp"
#include "raster/image_writers.hpp"

namespace rastile {

void stream_png(Size size, const RowSource& rows, const ByteSink& sink, const PngOptions& options) {
    codecs::check_writable_size("PNG", size, max_coordinate);
    constexpr std::int64_t most_pixels_held_whole = 1 << 18;
    const bool whole = size.area() <= most_pixels_held_whole;
    codecs::Batches picture(size, rows, whole ? 1 : options.threads);
    const codecs::PngLayout layout =
        codecs::choose_layout(picture, whole || options.compression == Compression::small);
    if (whole) {
        codecs::encode_whole_png(picture, layout, options.compression, sink);
    } else {
        codecs::encode_banded_png(picture, layout, options.compression, sink);
    }
}

void write_png_quickly(ConstImageView image, const ByteSink& sink) {
    codecs::check_writable_size("PNG", image.size, max_coordinate);
    const RowSource rows = [&](int top, int wanted) {
        return image.cropped({0, top, image.size.width, wanted});
    };
    codecs::Batches picture(image.size, rows, 1);
    codecs::encode_banded_png(picture, codecs::choose_layout(picture, false), Compression::fast,
                              sink, false);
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
