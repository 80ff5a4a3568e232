#pragma once
#include <rastile/raster/font.hpp>

#include <cstdint>
#include <vector>

namespace rastile {

enum class Align : std::uint8_t { start, center, end };

/// The font and layout settings of a text. Lengths are in pixels, after scaling by `size`.
struct TextStyle {
    std::shared_ptr<const Font> font;  ///< Null for the built-in font.
    int size = 1;                      ///< An integer scale factor.
    int letter_spacing = 0;
    int line_height = 0;  ///< 0 uses the font's line height times `size`.
    Align align = Align::start;
    Align vertical_align = Align::start;
    /// The box that lines are wrapped and aligned in. A width or height of 0 fits the text.
    Size box;
    /// How many glyphs are visible, for a typewriter effect. The layout is still that of the whole
    /// text. Spaces are not counted.
    std::size_t shown_glyphs = SIZE_MAX;
    /// Also wrap between Chinese, Japanese and Korean characters, where Unicode's rules allow it.
    bool cjk_breaks = false;

    /// Compares fonts by value.
    friend bool operator==(const TextStyle& a, const TextStyle& b);
};

struct PlacedGlyph {
    const Sprite* sprite = nullptr;  ///< Never empty. Valid as long as the font exists.
    Point position;                  ///< Its top-left corner, relative to the box.
};

struct TextLayout {
    std::vector<PlacedGlyph> glyphs;   ///< Each is drawn scaled by `TextStyle::size`.
    Size size;                         ///< The box's size, with any 0 replaced by the text's.
    std::vector<std::size_t> offsets;  ///< For each glyph, its character's first byte in the text.
};

/// Lays out UTF-8 text into `layout`, reusing its memory. Throws `bad-argument` for a size below 1,
/// a negative box or line height, or a text too large for the coordinate range.
void lay_out_text(std::string_view text, const TextStyle& style, TextLayout& layout);

/// The size of a text: its widest line by the total height of its lines. Throws the same errors as
/// `lay_out_text`.
[[nodiscard]] Size measure_text(std::string_view text, const TextStyle& style = {});

}  // namespace rastile
