#include "codecs/decoding.hpp"
#include "raster/image_writers.hpp"

#include <webp/encode.h>

#include <memory>
#include <new>

namespace rastile {

void stream_webp(Size size, const RowSource& rows, const ByteSink& sink, Compression compression) {
    codecs::check_writable_size("WebP", size, WEBP_MAX_DIMENSION);
    // With settings this fixed, libwebp can only fail for lack of memory.
    const auto check = [](int succeeded) {
        if (succeeded == 0) throw std::bad_alloc();
    };
    WebPConfig config{};
    check(WebPConfigInit(&config));
    check(WebPConfigLosslessPreset(&config, compression == Compression::small ? 6 : 1));
    WebPPicture picture{};
    check(WebPPictureInit(&picture));
    const std::unique_ptr<WebPPicture, void (*)(WebPPicture*)> pixels(&picture, WebPPictureFree);
    picture.use_argb = 1;
    picture.width = size.width;
    picture.height = size.height;
    check(WebPPictureAlloc(&picture));
    for (int top = 0; top < size.height;) {
        const ConstImageView strip = rows(top, size.height - top);
        for (int y = 0; y < strip.size.height; ++y, ++top) {
            std::uint32_t* argb = picture.argb + std::ptrdiff_t{top} * picture.argb_stride;
            for (const Pixel pixel : std::span(strip.row(y), size.width)) {
                const Color color = unpremultiply(pixel);
                *argb++ = (pixel & 0xFF000000) | color.r << 16 | color.g << 8 | color.b;
            }
        }
    }
    WebPMemoryWriter writer{};
    WebPMemoryWriterInit(&writer);
    const std::unique_ptr<WebPMemoryWriter, void (*)(WebPMemoryWriter*)> bytes(
        &writer, WebPMemoryWriterClear);
    picture.writer = WebPMemoryWrite;
    picture.custom_ptr = &writer;
    check(WebPEncode(&config, &picture));
    sink({reinterpret_cast<const char*>(writer.mem), writer.size});
}

}  // namespace rastile
