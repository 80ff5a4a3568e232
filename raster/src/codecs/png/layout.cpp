#include "codecs/png/layout.hpp"

#include <cstring>

namespace rastile::codecs {
namespace {

struct ColorSurvey {
    PixelPalette palette;
    bool fits_palette = true;
    bool opaque = true;

    void add(std::span<const Pixel> pixels) {
        fits_palette = fits_palette && palette.add(pixels);
        if (!opaque) return;
        Pixel common = ~Pixel{0};
        for (const Pixel pixel : pixels) common &= pixel;
        opaque = opaque && common >> 24 == 255;
    }

    void add(const ColorSurvey& other) {
        fits_palette = fits_palette && other.fits_palette && palette.add(other.palette.colors());
        opaque = opaque && other.opaque;
    }
};

/// Compilers vectorise a loop of a fixed length at every level of optimisation.
constexpr std::size_t converted_run = 64;

void convert_each_to_rgba(std::span<const Pixel> pixels, std::uint8_t* out) {
    for (const Pixel pixel : pixels) {
        const Color color = pixel >> 24 == 255 ? Color::rgb(pixel) : unpremultiply(pixel);
        std::memcpy(out, &color, 4);
        out += 4;
    }
}

/// Opaque and clear pixels only swap red and blue. Gives false if there are others.
bool swap_run_to_rgba(const Pixel* __restrict pixels, std::uint8_t* __restrict out) {
    Pixel translucent = 0;
    for (std::size_t i = 0; i < converted_run; ++i) {
        const Pixel pixel = pixels[i];
        const Pixel ends = pixel & 0x00FF00FF;
        const Pixel swapped = (pixel ^ ends) | ends << 16 | ends >> 16;
        std::memcpy(out + 4 * i, &swapped, 4);
        translucent |= pixel >> 24 == 255 ? 0 : pixel;
    }
    return translucent == 0;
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
        for (; pixels.size() >= converted_run; out += 4 * converted_run) {
            if (!swap_run_to_rgba(pixels.data(), out)) {
                convert_each_to_rgba(pixels.first(converted_run), out);
            }
            pixels = pixels.subspan(converted_run);
        }
        convert_each_to_rgba(pixels, out);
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
