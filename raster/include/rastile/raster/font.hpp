#pragma once
#include <rastile/core/limits.hpp>
#include <rastile/raster/sprite.hpp>

#include <filesystem>
#include <map>
#include <memory>
#include <string_view>
#include <utility>

namespace rastile {

struct Glyph {
    Sprite sprite;    ///< White parts take the text's colour. Empty for a space.
    Point offset;     ///< From the pen, at the top of the line, to the sprite's top-left.
    int advance = 0;  ///< How far the pen moves after this glyph.

    friend bool operator==(const Glyph&, const Glyph&) = default;
};

/// A bitmap font. Lengths are in pixels. Share it as `std::shared_ptr<const Font>`.
struct Font {
    int line_height = 0;
    int baseline = 0;  ///< Measured down from the top of the line.
    std::map<char32_t, Glyph> glyphs;
    std::map<std::pair<char32_t, char32_t>, int> kerning;  ///< Extra advance between two glyphs.
    Glyph fallback;  ///< Drawn for a missing character, and for invalid UTF-8.

    friend bool operator==(const Font&, const Font&) = default;
};

/// The built-in font: proportional, 11 pixels per line, ASCII and Latin-1. Built on first use.
[[nodiscard]] std::shared_ptr<const Font> builtin_font();

/// Makes a fixed-width font from a grid of glyphs. `characters` lists them row by row, in UTF-8.
/// Throws `bad-font` if the image has too few cells.
[[nodiscard]] std::shared_ptr<const Font> grid_font(const std::shared_ptr<const Image>& image,
                                                    Size cell, std::string_view characters);

/// Loads a BMFont file (text, XML or binary) and its page images. Throws `bad-font`, or the same
/// errors as `load_image`.
[[nodiscard]] std::shared_ptr<const Font> load_font(const std::filesystem::path& file,
                                                    const Limits& limits = {});

}  // namespace rastile
