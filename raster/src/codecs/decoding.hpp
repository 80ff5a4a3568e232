#pragma once
#include <rastile/core/limits.hpp>
#include <rastile/raster/image.hpp>

#include <string_view>

/// What the image decoders share. Their errors name no file.
namespace rastile::codecs {

[[nodiscard]] Image decode_png(std::string_view bytes, const Limits& limits);

/// Throws `bad-image`.
[[noreturn]] void fail_to_decode(std::string_view format, std::string_view cause);
[[noreturn]] void fail_as_cut_off(std::string_view format);

/// A size that a file states, once it is known to hold pixels and to be within the limits.
[[nodiscard]] Size checked_size(std::string_view format, std::int64_t width, std::int64_t height,
                                const Limits& limits);

/// Throws `limit-exceeded` if a file asks to unpack this many bytes.
void check_expansion(std::int64_t bytes, const Limits& limits);

/// An indexed image in which indices past the end of the palette show `missing`.
[[nodiscard]] Image indexed_image(Size size, Indexing indexing, Color missing = black);

}  // namespace rastile::codecs
