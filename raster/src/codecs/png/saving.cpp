#include <rastile/core/diagnostic.hpp>
#include <rastile/raster/image_file.hpp>

#include "codecs/png/encoders.hpp"
#include "core/file.hpp"

#include <fmt/core.h>

namespace rastile {

void stream_png(Size size, const RowSource& rows, const ByteSink& sink, const PngOptions& options) {
    if (size.empty() || size.width > max_coordinate || size.height > max_coordinate) {
        throw Error("bad-argument",
                    fmt::format("a PNG cannot be {} x {} pixels", size.width, size.height),
                    fmt::format("give a width and a height from 1 to {}", max_coordinate));
    }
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
