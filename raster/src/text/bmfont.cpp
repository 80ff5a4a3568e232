#include "text/bmfont.hpp"

#include <fmt/core.h>

#include "core/file_source.hpp"
#include "core/utf8.hpp"
#include "raster/asset_files.hpp"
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

Font build(const Description& description, const ImageOptions& options) {
    Font font{.line_height = description.line_height, .baseline = description.baseline};
    Pages pages(description, options);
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
    return read_font(file, {.limits = limits});
}

std::shared_ptr<const rastile::Font> rastile::read_font(const std::filesystem::path& file,
                                                        const ImageOptions& options) {
    const std::string bytes = source_or_disk(options.files).read(file, options.limits);
    bmfont::Description description{.file = file.string()};
    if (bytes.starts_with("BMF")) {
        bmfont::read_binary(bytes, description);
    } else {
        const SourceText source(bytes, description.file);
        source.add_warning_to(options.warnings);
        bmfont::read_records(source, description);
    }
    bmfont::check(description);
    return std::make_shared<const Font>(bmfont::build(description, options));
}
