#include <rastile/core/diagnostic.hpp>
#include <rastile/raster/image_file.hpp>

#include "codecs/decoding.hpp"
#include "codecs/png/format.hpp"
#include "core/file.hpp"

namespace rastile {
namespace {

Image decode_by_content(std::string_view bytes, const Limits& limits) {
    if (bytes.starts_with(codecs::png_signature)) return codecs::decode_png(bytes, limits);

    if (bytes.starts_with("version https://git-lfs")) {
        throw Error("lfs-pointer", "the file is a Git LFS pointer, not the image itself",
                    "run `git lfs pull`, and turn on LFS in the CI checkout");
    }
    throw Error("bad-image",
                bytes.empty() ? "the image file is empty"
                              : "the file is not a PNG, JPEG, GIF, BMP or Aseprite image",
                "restore the file, or export the image as a PNG");
}

Image with_color_key(Image image, Color key) {
    key.a = 255;
    if (image.indexing() != nullptr) {
        Indexing indexing = *image.indexing();
        std::ranges::replace(indexing.palette, key, Color{key.r, key.g, key.b, 0});
        return {image.size(), std::move(indexing)};
    }
    Pixel* pixels = image.view().pixels;
    std::replace(pixels, pixels + image.size().area(), premultiply(key), Pixel{0});
    return image;
}

}  // namespace

Image decode_image(std::string_view bytes, const ImageOptions& options) {
    Image image = decode_by_content(bytes, options.limits);
    if (options.color_key) return with_color_key(std::move(image), *options.color_key);
    return image;
}

Image load_image(const std::filesystem::path& file, const ImageOptions& options) {
    const std::string bytes = read_file(file, options.limits);
    try {
        return decode_image(bytes, options);
    } catch (const Error& error) {
        Diagnostics diagnostics = error.diagnostics();
        for (Diagnostic& diagnostic : diagnostics) diagnostic.where.file = file.string();
        throw Error(std::move(diagnostics), error.failure());
    }
}

}  // namespace rastile
