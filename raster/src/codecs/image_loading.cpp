#include <rastile/core/diagnostic.hpp>
#include <rastile/raster/image_file.hpp>

#include "codecs/aseprite/document.hpp"
#include "codecs/decoding.hpp"
#include "codecs/png/format.hpp"
#include "core/file_source.hpp"

namespace rastile {
namespace {

Image decode_first_aseprite_frame(std::string_view bytes, const Limits& limits) {
    return std::move(aseprite::flatten(aseprite::parse(bytes, limits), 1, limits).front());
}

template <auto Decode>
Image decode_and_premultiply(std::string_view bytes, const Limits& limits) {
    return Decode(bytes, limits).premultiplied();
}

}  // namespace

codecs::Decoder codecs::decoder_for(std::string_view bytes) noexcept {
    if (bytes.starts_with(png_signature)) return decode_png;
    // An Aseprite file starts with its length, which can spell any of the short marks below.
    const bool has_frame_mark = bytes.size() > 133 && bytes.substr(132, 2) == "\xFA\xF1";
    if (aseprite::has_signature(bytes) && has_frame_mark) return decode_first_aseprite_frame;
    if (bytes.starts_with("\xFF\xD8\xFF")) return decode_jpeg;
    if (bytes.starts_with("GIF8")) return decode_gif;
    if (bytes.starts_with("BM")) return decode_bmp;
    if (is_webp(bytes)) return decode_and_premultiply<decode_webp>;
    if (aseprite::has_signature(bytes)) return decode_first_aseprite_frame;
    if (looks_like_tga(bytes)) return decode_and_premultiply<decode_tga>;
    return nullptr;
}

Image decode_image(std::string_view bytes, const ImageOptions& options) {
    if (const codecs::Decoder decode = codecs::decoder_for(bytes)) {
        return codecs::with_color_key(decode(bytes, options.limits), options.color_key);
    }
    if (bytes.starts_with("version https://git-lfs")) {
        throw Error("lfs-pointer", "the file is a Git LFS pointer, not the image itself",
                    "run `git lfs pull`, and turn on LFS in the CI checkout");
    }
    throw Error("bad-image",
                bytes.empty()
                    ? "the image file is empty"
                    : "the file is not a PNG, JPEG, WebP, GIF, BMP, TGA or Aseprite image",
                "restore the file, or export the image as a PNG");
}

Image load_image(const std::filesystem::path& file, const ImageOptions& options) {
    const std::string bytes = source_or_disk(options.files).read(file, options.limits);
    try {
        return decode_image(bytes, options);
    } catch (const Error& error) {
        codecs::rethrow_in_file(error, file);
    }
}

}  // namespace rastile
