#include <rastile/raster/font.hpp>

#include "text/builtin_glyphs.hpp"

namespace rastile::builtin {
namespace {

constexpr int line_height = 11;
constexpr int baseline = 9;
constexpr int capital_top = 2;
constexpr int space_advance = 3;

Image ink_of(std::string_view rows) {
    const int width = static_cast<int>(std::min(rows.find(' '), rows.size()));
    Image image({width, (static_cast<int>(rows.size()) + 1) / (width + 1)});
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < width; ++x) {
            if (rows[y * (width + 1) + x] == '#') image.at(x, y) = premultiply(white);
        }
    }
    return image;
}

Glyph glyph_of(Image ink, int top) {
    const int advance = ink.width() + 1;
    return {Sprite(std::move(ink)), {0, top}, advance};
}

Glyph accented(const Glyph& base, const Image& mark) {
    const ConstImageView letter = base.sprite.view();
    // A capital gives up its second row, to leave a gap under the accent.
    const int dropped = base.offset.y == capital_top ? 1 : 0;
    const int letter_top = base.offset.y + dropped;
    Image ink({letter.size.width, base.offset.y + letter.size.height});
    for (int y = letter_top; y < ink.height(); ++y) {
        const int row = y == letter_top ? 0 : y - base.offset.y;
        std::copy_n(letter.row(row), ink.width(), &ink.at(0, y));
    }
    const Point corner{(ink.width() - mark.width()) / 2, letter_top - 3};
    for (int y = 0; y < mark.height(); ++y) {
        std::copy_n(mark.view().row(y), mark.width(), &ink.at(corner.x, corner.y + y));
    }
    return glyph_of(std::move(ink), 0);
}

Font assemble() {
    Font font{.line_height = line_height, .baseline = baseline};
    for (const Drawing& drawing : drawings) {
        font.glyphs[drawing.character] = glyph_of(ink_of(drawing.rows), drawing.top);
    }
    for (const Accent& accent : accents) {
        const Image mark = ink_of(accent.rows);
        for (std::size_t index = 0; index < accent.letters.size(); ++index) {
            font.glyphs[accent.letters[index]] =
                accented(font.glyphs.at(accent.bases[index]), mark);
        }
    }
    for (const TightPairs& pairs : tight_pairs) {
        for (const char32_t first : pairs.firsts) {
            for (const char32_t second : pairs.seconds) font.kerning[{first, second}] = -1;
        }
    }
    font.glyphs[U' '] = font.glyphs[U'\u00A0'] = {.advance = space_advance};
    font.glyphs[U'\u00AD'] = font.glyphs.at(U'-');
    font.fallback = glyph_of(ink_of(missing.rows), missing.top);
    return font;
}

}  // namespace
}  // namespace rastile::builtin

std::shared_ptr<const rastile::Font> rastile::builtin_font() {
    static const auto font = std::make_shared<const Font>(builtin::assemble());
    return font;
}
