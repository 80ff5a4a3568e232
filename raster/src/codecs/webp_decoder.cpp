#include "codecs/byte_reader.hpp"

#include <webp/decode.h>

namespace rastile::codecs {
namespace {

struct WebpFrame {
    Point corner;
    std::string_view bytes;
};

/// libwebp decodes a frame's chunks as it does a still picture's.
WebpFrame first_webp_frame(std::string_view bytes) {
    ByteReader file(bytes, "WebP");
    file.skip(12);
    while (true) {
        const std::string_view name = file.take(4);
        const std::uint32_t length = file.u32();
        ByteReader chunk = file.section(length);
        if (name != "ANMF") {
            file.skip(length % 2);
            continue;
        }
        const Point corner{static_cast<int>(2 * chunk.number(3)),
                           static_cast<int>(2 * chunk.number(3))};
        chunk.skip(10);
        return {corner, chunk.rest()};
    }
}

WebPBitstreamFeatures webp_features(std::string_view bytes) {
    WebPBitstreamFeatures features{};
    const VP8StatusCode status = WebPGetFeatures(byte_data(bytes), bytes.size(), &features);
    if (status == VP8_STATUS_NOT_ENOUGH_DATA) fail_as_cut_off("WebP");
    if (status != VP8_STATUS_OK) fail_to_decode("WebP", "its header is damaged");
    return features;
}

}  // namespace

bool is_webp(std::string_view bytes) noexcept {
    return bytes.size() >= 12 && bytes.starts_with("RIFF") && bytes.substr(8, 4) == "WEBP";
}

StraightImage decode_webp(std::string_view bytes, const Limits& limits) {
    const WebPBitstreamFeatures canvas = webp_features(bytes);
    const Size size = checked_size("WebP", canvas.width, canvas.height, limits);
    const WebpFrame frame =
        canvas.has_animation != 0 ? first_webp_frame(bytes) : WebpFrame{{}, bytes};
    const WebPBitstreamFeatures part = webp_features(frame.bytes);
    if (!Rect::at({}, size).contains(Rect::at(frame.corner, {part.width, part.height}))) {
        fail_to_decode("WebP", "its first frame reaches outside it");
    }
    StraightImage image{size, std::vector<Color>(size.area(), transparent)};
    const std::span rest =
        std::span(image.colors)
            .subspan(std::size_t{1} * frame.corner.y * size.width + frame.corner.x);
    if (WebPDecodeRGBAInto(byte_data(frame.bytes), frame.bytes.size(),
                           reinterpret_cast<std::uint8_t*>(rest.data()), rest.size_bytes(),
                           size.width * static_cast<int>(sizeof(Color))) == nullptr) {
        fail_to_decode("WebP", "its data is damaged or cut off");
    }
    return image;
}

}  // namespace rastile::codecs
