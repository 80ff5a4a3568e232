#pragma once
#include <rastile/core/diagnostic.hpp>
#include <rastile/core/limits.hpp>
#include <rastile/raster/image.hpp>

#include <filesystem>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

/// What the image decoders share. Their errors name no file.
namespace rastile::codecs {

[[nodiscard]] Image decode_png(std::string_view bytes, const Limits& limits);
/// Reads only the header.
[[nodiscard]] Size png_size(std::string_view bytes, const Limits& limits);
/// An image for each of `areas`, which must be within it. It finds damage anywhere in the file.
[[nodiscard]] std::vector<Image> decode_png_parts(std::string_view bytes,
                                                  std::span<const Rect> areas,
                                                  const Limits& limits);
[[nodiscard]] Image decode_jpeg(std::string_view bytes, const Limits& limits);
/// Gives the first frame.
[[nodiscard]] Image decode_gif(std::string_view bytes, const Limits& limits);
[[nodiscard]] Image decode_bmp(std::string_view bytes, const Limits& limits);

/// Pixels before premultiplying, row by row.
struct StraightImage {
    Size size;
    std::vector<Color> colors;

    [[nodiscard]] Image premultiplied() const;
};

[[nodiscard]] bool is_webp(std::string_view bytes) noexcept;
/// Gives the first frame.
[[nodiscard]] StraightImage decode_webp(std::string_view bytes, const Limits& limits);
/// TGA has no signature, so this says whether the header is a possible one.
[[nodiscard]] bool looks_like_tga(std::string_view bytes) noexcept;
[[nodiscard]] StraightImage decode_tga(std::string_view bytes, const Limits& limits);

using Decoder = Image (*)(std::string_view bytes, const Limits& limits);
/// Null if the bytes start as no known image does.
[[nodiscard]] Decoder decoder_for(std::string_view bytes) noexcept;

/// Throws `error` again, with `file` wherever it names none.
[[noreturn]] void rethrow_in_file(const Error& error, const std::filesystem::path& file);

/// Throws `bad-image`.
[[noreturn]] void fail_to_decode(std::string_view format, std::string_view cause);
[[noreturn]] void fail_as_cut_off(std::string_view format);

/// A size that a file states, once it is known to hold pixels and to be within the limits.
[[nodiscard]] Size checked_size(std::string_view format, std::int64_t width, std::int64_t height,
                                const Limits& limits);

/// Throws `bad-argument` unless each side is from 1 to `longest`.
void check_writable_size(std::string_view format, Size size, int longest);

/// Throws `limit-exceeded` if a file asks to unpack this many bytes.
void check_expansion(std::int64_t bytes, const Limits& limits);

/// An indexed image in which indices past the end of the palette show `missing`.
[[nodiscard]] Image indexed_image(Size size, Indexing indexing, Color missing = black);

/// The image with every opaque pixel of that colour made clear.
[[nodiscard]] Image with_color_key(Image image, std::optional<Color> key);

}  // namespace rastile::codecs
