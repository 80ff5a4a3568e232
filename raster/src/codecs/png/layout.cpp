#include "codecs/png/layout.hpp"

#include <bit>
#include <cstring>

namespace rastile::codecs {
namespace {

struct ColorSurvey {
    PixelPalette palette;
    bool fits_palette = true;
    bool opaque = true;

    void add(std::span<const Pixel> pixels) {
        fits_palette = fits_palette && palette.add(pixels);
        Pixel common = ~Pixel{0};
        for (const Pixel pixel : pixels) common &= pixel;
        opaque = opaque && common >> 24 == 255;
    }

    void add(const ColorSurvey& other) {
        fits_palette = fits_palette && other.fits_palette && palette.add(other.palette.colors());
        opaque = opaque && other.opaque;
    }
};

void convert_to_rgba(std::span<const Pixel> pixels, std::uint8_t* out) {
    // Opaque and clear pixels only swap red and blue, in a loop that compilers vectorise.
    Pixel translucent = 0;
    for (std::size_t i = 0; i < pixels.size(); ++i) {
        const Pixel pixel = pixels[i];
        const Pixel swapped = (pixel & 0xFF00FF00) | std::rotl(pixel & 0x00FF00FF, 16);
        std::memcpy(out + 4 * i, &swapped, 4);
        translucent |= pixel >> 24 == 255 ? 0 : pixel;
    }
    if (translucent == 0) return;
    for (std::size_t i = 0; i < pixels.size(); ++i) {
        if (pixels[i] >> 24 == 255) continue;
        const Color color = unpremultiply(pixels[i]);
        std::memcpy(out + 4 * i, &color, 4);
    }
}

}  // namespace

void PngLayout::convert(std::span<const Pixel> pixels, std::uint8_t* out) const {
    if (type == ColorType::indexed) {
        for (const Pixel pixel : pixels) *out++ = palette.number_of(pixel);
    } else if (type == ColorType::rgb) {
        for (const Pixel pixel : pixels) {
            for (const int shift : {16, 8, 0}) *out++ = static_cast<std::uint8_t>(pixel >> shift);
        }
    } else {
        constexpr std::size_t run = 128;
        for (std::size_t i = 0; i < pixels.size(); i += run) {
            convert_to_rgba(pixels.subspan(i, std::min(run, pixels.size() - i)), out + 4 * i);
        }
    }
}

PngLayout choose_layout(Batches& picture, bool prove_opaque) {
    std::vector<ColorSurvey> by_worker(picture.threads());
    ColorSurvey whole;
    for (int top = 0; top < picture.size().height;) {
        const ConstImageView batch = picture.fetch(top);
        picture.for_each_band(batch, [&](ConstImageView band, int, int worker) {
            for (int y = 0; y < band.size.height; ++y) {
                by_worker[worker].add({band.row(y), static_cast<std::size_t>(band.size.width)});
            }
        });
        for (const ColorSurvey& survey : by_worker) whole.add(survey);
        if (!whole.fits_palette && !(whole.opaque && prove_opaque)) return {};
        top += batch.size.height;
    }
    if (!whole.fits_palette) return {.type = ColorType::rgb};

    // Sorted, since the order in which threads met the colours must not show.
    std::vector<Pixel> colors(whole.palette.colors().begin(), whole.palette.colors().end());
    std::ranges::sort(colors);
    PngLayout layout{.type = ColorType::indexed};
    layout.palette.add(colors);
    return layout;
}

}  // namespace rastile::codecs
