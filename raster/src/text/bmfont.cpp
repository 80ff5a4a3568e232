#include "text/bmfont.hpp"

#include <fmt/core.h>

#include "core/file.hpp"
#include "core/utf8.hpp"
#include "text/fallback_glyph.hpp"

namespace rastile::bmfont {
namespace {

void check(const Description& description) {
    if (description.line_height < 1) {
        fail(description.file, 0, "this is not a BMFont file with a `lineHeight` of 1 or more");
    }
    if (description.characters.empty()) fail(description.file, 0, "the font has no characters");
    for (const Character& character : description.characters) {
        if (character.id >= -1 && character.id < static_cast<int>(not_a_character)) continue;
        fail(description.file, character.line,
             fmt::format("the id {} is not a Unicode character", character.id));
    }
}

Font build(const Description& description, const Limits& limits) {
    Font font{.line_height = description.line_height, .baseline = description.baseline};
    Pages pages(description, limits);
    bool has_fallback = false;
    for (const Character& character : description.characters) {
        has_fallback |= character.id == -1;
        (character.id == -1 ? font.fallback : font.glyphs[character.id]) = {
            pages.sprite_of(character), character.offset, character.advance};
    }
    for (const Pair& pair : description.pairs) {
        if (font.glyphs.contains(pair.first) && font.glyphs.contains(pair.second)) {
            font.kerning[{pair.first, pair.second}] = pair.amount;
        }
    }
    if (!has_fallback) {
        font.fallback = fallback_glyph(font, {font.line_height / 2 + 1, font.line_height});
    }
    return font;
}

}  // namespace

void fail(const std::string& file, int line, std::string message) {
    throw Error("bad-font", std::move(message),
                "export the font again as BMFont text, XML or binary, with its pages beside it",
                {.file = file, .line = line});
}

}  // namespace rastile::bmfont

std::shared_ptr<const rastile::Font> rastile::load_font(const std::filesystem::path& file,
                                                        const Limits& limits) {
    const std::string bytes = read_file(file, limits);
    bmfont::Description description{.file = file.string()};
    if (bytes.starts_with("BMF")) {
        bmfont::read_binary(bytes, description);
    } else {
        bmfont::read_records({bytes, description.file}, description);
    }
    bmfont::check(description);
    return std::make_shared<const Font>(bmfont::build(description, limits));
}
