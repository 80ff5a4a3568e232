#include "codecs/color_reduction.hpp"

#include <algorithm>
#include <array>
#include <unordered_map>

#include "codecs/pixel_palette.hpp"

namespace rastile::codecs {
namespace {

struct CountedColor {
    Pixel pixel = 0;
    std::int64_t count = 0;
};

/// Colours that share one palette entry.
struct ColorBox {
    std::span<CountedColor> colors;
    Color mean;
    int widest_shift = 0;    ///< Of the channel that strays most from the mean.
    std::int64_t error = 0;  ///< In that channel.

    explicit ColorBox(std::span<CountedColor> members) : colors(members) {
        std::uint32_t hex = 0;
        for (const int shift : {0, 8, 16}) {
            std::int64_t count = 0;
            std::int64_t sum = 0;
            std::int64_t squares = 0;
            for (const CountedColor& color : colors) {
                const std::int64_t level = color.pixel >> shift & 255;
                count += color.count;
                sum += color.count * level;
                squares += color.count * level * level;
            }
            const std::int64_t middle = (sum + count / 2) / std::max<std::int64_t>(count, 1);
            hex |= static_cast<std::uint32_t>(middle) << shift;
            const std::int64_t spread = squares - 2 * middle * sum + middle * middle * count;
            if (spread <= error) continue;
            error = spread;
            widest_shift = shift;
        }
        mean = Color::rgb(hex);
    }

    /// Parts it at the mean, and gives the upper part. `error` must not be 0.
    ColorBox split() {
        const auto level = [&](Pixel pixel) { return pixel >> widest_shift & 255; };
        Pixel highest = 0;
        for (const CountedColor& color : colors) highest = std::max(highest, level(color.pixel));
        const Pixel last_lower = std::min(level(premultiply(mean)), highest - 1);
        const auto upper = std::partition(
            colors.begin(), colors.end(),
            [&](const CountedColor& color) { return level(color.pixel) <= last_lower; });
        const ColorBox upper_box({upper, colors.end()});
        *this = ColorBox({colors.begin(), upper});
        return upper_box;
    }
};

}  // namespace

Indexing reduce_colors(std::span<const Pixel> pixels, std::size_t most) {
    Indexing reduced;
    reduced.indices.reserve(pixels.size());
    if (PixelPalette exact; exact.add(pixels) && exact.colors().size() <= most) {
        for (const Pixel color : exact.colors()) reduced.palette.push_back(Color::rgb(color));
        for (const Pixel pixel : pixels) reduced.indices.push_back(exact.number_of(pixel));
        return reduced;
    }

    std::unordered_map<Pixel, std::int64_t> numbers;  // First its count, and later its index.
    for (const Pixel pixel : pixels) ++numbers[pixel];
    std::vector<CountedColor> colors;
    colors.reserve(numbers.size());
    for (const auto& [pixel, count] : numbers) colors.push_back({pixel, count});
    std::vector<ColorBox> boxes{ColorBox(colors)};
    while (boxes.size() < most) {
        boxes.push_back(std::ranges::max_element(boxes, {}, &ColorBox::error)->split());
    }
    for (const ColorBox& box : boxes) {
        for (const CountedColor& color : box.colors)
            numbers[color.pixel] = std::ssize(reduced.palette);
        reduced.palette.push_back(box.mean);
    }
    for (const Pixel pixel : pixels)
        reduced.indices.push_back(static_cast<std::uint8_t>(numbers[pixel]));
    return reduced;
}

}  // namespace rastile::codecs
