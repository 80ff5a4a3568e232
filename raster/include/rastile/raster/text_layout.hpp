#pragma once
#include <rastile/raster/font.hpp>

#include <cstdint>
#include <vector>

namespace rastile {

enum class Align : std::uint8_t { start, center, end };

/// All that decides where the glyphs of a string go. Lengths are in pixels of the finished text.
struct TextStyle {
    std::shared_ptr<const Font> font;  ///< Null for the built-in one.
    int size = 1;                      ///< Each pixel of the font becomes `size` × `size`.
    int letter_spacing = 0;
    int line_height = 0;  ///< 0 for the font's own, times `size`.
    Align align = Align::start;
    Align vertical_align = Align::start;
    /// Lines wrap at its width, and are aligned within it. A side of 0 follows the text.
    Size box;
    /// Only so many glyphs show, each where it will be in the whole text: for a typewriter effect.
    /// Spaces do not count.
    std::size_t shown_glyphs = SIZE_MAX;

    /// Compares fonts by value.
    friend bool operator==(const TextStyle& a, const TextStyle& b);
};

struct PlacedGlyph {
    const Sprite* sprite = nullptr;  ///< Never empty. Valid for as long as the font.
    Point position;                  ///< Its top-left, from the top-left of the box.
};

struct TextLayout {
    std::vector<PlacedGlyph> glyphs;  ///< Each is drawn `TextStyle::size` times as large.
    Size size;                        ///< Of the box, with sides of 0 filled in from the text.
};

/// Lays out UTF-8 into `layout`, reusing its memory. Throws `bad-argument` on a size below 1, a
/// negative box or line height, or a text too large for coordinates.
void lay_out_text(std::string_view text, const TextStyle& style, TextLayout& layout);

/// The room that the lines take: the widest of them, and the sum of their heights. Throws as
/// `lay_out_text` does.
[[nodiscard]] Size measure_text(std::string_view text, const TextStyle& style = {});

}  // namespace rastile
