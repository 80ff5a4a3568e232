#pragma once
#include <rastile/raster/image_file.hpp>

#include <zlib.h>

#include "support/support.hpp"

/// Builds image files byte by byte, from their specifications.
namespace rastile::test {

inline constexpr Pixel red = 0xFFFF0000;
inline constexpr Pixel green = 0xFF00FF00;
inline constexpr Pixel blue = 0xFF0000FF;

inline std::string little(int byte_count, std::initializer_list<std::int64_t> values) {
    std::string bytes;
    for (const std::int64_t value : values) {
        for (int i = 0; i < byte_count; ++i) bytes += static_cast<char>(value >> 8 * i);
    }
    return bytes;
}

inline std::string u8s(std::initializer_list<std::int64_t> values) {
    return little(1, values);
}
inline std::string u16s(std::initializer_list<std::int64_t> values) {
    return little(2, values);
}
inline std::string u32s(std::initializer_list<std::int64_t> values) {
    return little(4, values);
}

inline std::string zlib_packed(const std::string& plain) {
    uLongf length = compressBound(plain.size());
    std::string packed(length, '\0');
    compress(reinterpret_cast<Bytef*>(packed.data()), &length,
             reinterpret_cast<const Bytef*>(plain.data()), plain.size());
    return packed.substr(0, length);
}

inline std::vector<Pixel> pixels_in(ConstImageView image) {
    std::vector<Pixel> pixels;
    for (int y = 0; y < image.size.height; ++y) {
        pixels.insert(pixels.end(), image.row(y), image.row(y) + image.size.width);
    }
    return pixels;
}

inline std::vector<Pixel> decoded_pixels(const std::string& file) {
    return pixels_in(decode_image(file));
}

/// Cutting a file short is always an error. Changing a byte is one or gives some picture.
inline void check_damage_is_handled(const std::string& file, std::size_t spare_bytes = 0) {
    std::vector<std::size_t> accepted;
    for (std::size_t length = 0; length + spare_bytes < file.size(); ++length) {
        if (error_code([&] { return decode_image(file.substr(0, length)); }) != "bad-image") {
            accepted.push_back(length);
        }
    }
    CAPTURE(accepted);
    CHECK(accepted.empty());
    Random random(file.size());
    const ImageOptions small{.limits = {.image_pixels = 1 << 16, .expanded_bytes = 1 << 20}};
    for (int round = 0; round < 500; ++round) {
        std::string damaged = file;
        damaged[random.next() % file.size()] = static_cast<char>(random.next());
        const std::string code = error_code([&] { return decode_image(damaged, small); });
        if (code != "no error" && code != "limit-exceeded") REQUIRE(code == "bad-image");
    }
    CHECK(error_code([&] { return decode_image(file, {.limits = {.image_pixels = 1}}); }) ==
          "limit-exceeded");
}

}  // namespace rastile::test
