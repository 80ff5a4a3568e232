#include <rastile/raster/image_file.hpp>

#include <fmt/core.h>
#include <lodepng.h>

#include <algorithm>
#include <bit>
#include <optional>
#include <span>

#include "codecs/decoding.hpp"
#include "core/file_source.hpp"
#include "text/bmfont.hpp"

namespace rastile::bmfont {
namespace {

constexpr int all_channels = 15;

std::span<Pixel> pixels_of(Image& image) {
    return {image.view().pixels, static_cast<std::size_t>(image.size().area())};
}

bool is_opaque_grey(Pixel pixel) {
    return pixel == (0xFF000000 | (pixel & 255) * 0x010101);
}

/// The one channel that holds the glyphs' shapes, if the page is not simply a picture of them.
std::optional<Channel> shape_channel(const Description& font, int channels, Image& page) {
    if (channels != all_channels) {
        return static_cast<Channel>(std::countr_zero(static_cast<unsigned>(channels)));
    }
    const auto pixels = pixels_of(page);
    if (std::ranges::all_of(pixels, is_opaque_grey)) {
        // An 8-bit page. One of a single colour is a solid block, and is drawn as it is.
        if (std::ranges::count(pixels, pixels.front()) == std::ssize(pixels)) return {};
        return red;
    }
    if (font.contents[alpha] == Content::glyph_and_outline && font.outlined) return alpha;
    if (font.contents[alpha] < Content::zero) return {};
    for (const Channel channel : {red, green, blue}) {
        if (font.contents[channel] < Content::zero) return channel;
    }
    return {};
}

/// With an outline, the lower half of the range fades it in and the upper half fills the glyph.
Pixel ink(unsigned value, bool with_outline) {
    if (!with_outline) return value * 0x01010101;
    return value < 128 ? value * 2 << 24 : 0xFF000000 | (value * 2 - 255) * 0x010101;
}

/// R, G, B and A bytes, as the file has them. Empty for the formats that fonts do not pack.
std::vector<unsigned char> straight_bytes(const std::string& bytes, const Limits& limits) {
    if (codecs::is_webp(bytes) || codecs::looks_like_tga(bytes)) {
        const std::vector<Color> colors =
            (codecs::is_webp(bytes) ? codecs::decode_webp : codecs::decode_tga)(bytes, limits)
                .colors;
        const auto* const first = reinterpret_cast<const unsigned char*>(colors.data());
        return {first, first + colors.size() * sizeof(Color)};
    }
    std::vector<unsigned char> straight;
    unsigned width = 0;
    unsigned height = 0;
    const auto* const first = reinterpret_cast<const unsigned char*>(bytes.data());
    if (lodepng::decode(straight, width, height, first, bytes.size()) != 0) straight.clear();
    return straight;
}

/// Premultiplying loses the colour channels where alpha is low, so they come from `straight`.
void keep_channel(Image& page, std::span<const unsigned char> straight, Channel channel,
                  bool with_outline) {
    const auto pixels = pixels_of(page);
    const bool has_straight = straight.size() == pixels.size_bytes();
    const std::size_t byte = channel == alpha ? 3 : red - channel;
    for (std::size_t index = 0; index < pixels.size(); ++index) {
        const unsigned value =
            has_straight ? straight[index * 4 + byte] : pixels[index] >> (8 * channel) & 255;
        pixels[index] = ink(value, with_outline);
    }
}

}  // namespace

Image Pages::read(const Character& character, int channels) const {
    const auto name = font_.pages.find(character.page);
    if (name == font_.pages.end()) {
        fail(font_.file, character.line, fmt::format("there is no page {}", character.page));
    }
    std::string written = name->second;
    std::ranges::replace(written, '\\', '/');
    const auto file = std::filesystem::path(font_.file).parent_path() / written;
    try {
        Image page = load_image(file, options_);
        if (page.size().empty()) return page;
        if (const auto channel = shape_channel(font_, channels, page)) {
            const bool both = font_.contents[channels == all_channels ? alpha : *channel] ==
                              Content::glyph_and_outline;
            const std::string bytes = source_or_disk(options_.files).read(file, options_.limits);
            keep_channel(page, straight_bytes(bytes, options_.limits), *channel,
                         both && font_.outlined);
        }
        return page;
    } catch (const Error& error) {
        // The font was found, so whatever is wrong with its page is a fault of the input.
        Diagnostics diagnostics = error.diagnostics();
        diagnostics.front().where.context = fmt::format("page {} of {}", name->first, font_.file);
        throw Error(std::move(diagnostics));
    }
}

Sprite Pages::sprite_of(const Character& character) {
    const Rect source = character.source;
    if (source.width == 0 || source.height == 0) return {};
    const auto mask = static_cast<unsigned>(character.channels) & all_channels;
    const int channels = std::has_single_bit(mask) ? static_cast<int>(mask) : all_channels;
    auto& image = images_[{character.page, channels}];
    if (!image) {
        image = std::make_shared<const Image>(read(character, channels));
        options_.limits.image_pixels -= image->size().area();
    }
    if (source.empty() || !image->bounds().contains(source)) {
        fail(font_.file, character.line,
             fmt::format("character {} is not inside its {} x {} page", character.id,
                         image->width(), image->height()));
    }
    return {image, source};
}

}  // namespace rastile::bmfont
