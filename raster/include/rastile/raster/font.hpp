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
    Sprite sprite;    ///< White where it should take the text's colour. Empty for a space.
    Point offset;     ///< Of the picture's top-left, from the pen at the top of the line.
    int advance = 0;  ///< How far the pen moves on.

    friend bool operator==(const Glyph&, const Glyph&) = default;
};

/// A bitmap font, with lengths in pixels. Share it as `std::shared_ptr<const Font>`.
struct Font {
    int line_height = 0;
    int baseline = 0;  ///< Below the top of the line.
    std::map<char32_t, Glyph> glyphs;
    std::map<std::pair<char32_t, char32_t>, int> kerning;  ///< Moves the pen before the second.
    Glyph fallback;  ///< For a character that is absent, and for bytes that are not UTF-8.

    friend bool operator==(const Font&, const Font&) = default;
};

/// A proportional font, 11 pixels a line, that covers ASCII and Latin-1. It is made on first use.
[[nodiscard]] std::shared_ptr<const Font> builtin_font();

/// A fixed-width font whose image holds the UTF-8 `characters` in cells, row by row.
/// Throws `bad-font` if the image has too few cells.
[[nodiscard]] std::shared_ptr<const Font> grid_font(const std::shared_ptr<const Image>& image,
                                                    Size cell, std::string_view characters);

/// Reads a BMFont file (text, XML or binary) and its pages. Throws `bad-font`, or as `load_image`
/// does.
[[nodiscard]] std::shared_ptr<const Font> load_font(const std::filesystem::path& file,
                                                    const Limits& limits = {});

}  // namespace rastile
