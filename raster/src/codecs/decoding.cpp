#include "codecs/decoding.hpp"

#include <rastile/core/diagnostic.hpp>

#include <fmt/core.h>

namespace rastile::codecs {

void fail_to_decode(std::string_view format, std::string_view cause) {
    throw Error("bad-image", fmt::format("the {} image cannot be read: {}", format, cause),
                "restore the file, or export it again from an image editor");
}

void fail_as_cut_off(std::string_view format) {
    fail_to_decode(format, "it is cut off");
}

Size checked_size(std::string_view format, std::int64_t width, std::int64_t height,
                  const Limits& limits) {
    if (width <= 0 || height <= 0) {
        fail_to_decode(format, fmt::format("it claims to be {} x {} pixels", width, height));
    }
    if (width > max_coordinate || height > max_coordinate || width * height > limits.image_pixels) {
        throw Error("limit-exceeded",
                    fmt::format("the image is {} x {} pixels, and the limit is {} in all", width,
                                height, limits.image_pixels),
                    "split the image, or raise the limit with --max-image-pixels");
    }
    return {static_cast<int>(width), static_cast<int>(height)};
}

void check_writable_size(std::string_view format, Size size, int longest) {
    if (!size.empty() && std::max(size.width, size.height) <= longest) return;
    throw Error("bad-argument",
                fmt::format("a {} cannot be {} x {} pixels", format, size.width, size.height),
                fmt::format("give a width and a height from 1 to {}", longest));
}

void check_expansion(std::int64_t bytes, const Limits& limits) {
    if (bytes <= limits.expanded_bytes) return;
    throw Error("limit-exceeded",
                fmt::format("the image unpacks to {} bytes or more, and the limit is {}", bytes,
                            limits.expanded_bytes),
                "raise the limit with --max-bytes");
}

Image StraightImage::premultiplied() const {
    Image image(size);
    std::ranges::transform(colors, image.view().pixels, premultiply);
    return image;
}

Image indexed_image(Size size, Indexing indexing, Color missing) {
    std::uint8_t highest = 0;
    for (const std::uint8_t index : indexing.indices) highest = std::max(highest, index);
    if (highest >= indexing.palette.size()) indexing.palette.resize(highest + 1, missing);
    return {size, std::move(indexing)};
}

Image with_color_key(Image image, std::optional<Color> key) {
    if (!key) return image;
    const Color opaque{key->r, key->g, key->b};
    if (image.indexing() != nullptr) {
        Indexing indexing = *image.indexing();
        std::ranges::replace(indexing.palette, opaque, Color{key->r, key->g, key->b, 0});
        return {image.size(), std::move(indexing)};
    }
    Pixel* pixels = image.view().pixels;
    std::replace(pixels, pixels + image.size().area(), premultiply(opaque), Pixel{0});
    return image;
}

void rethrow_in_file(const Error& error, const std::filesystem::path& file) {
    Diagnostics diagnostics = error.diagnostics();
    for (Diagnostic& diagnostic : diagnostics) {
        if (diagnostic.where.file.empty()) diagnostic.where.file = file.string();
    }
    throw Error(std::move(diagnostics), error.failure());
}

}  // namespace rastile::codecs
