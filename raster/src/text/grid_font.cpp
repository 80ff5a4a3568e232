#include <rastile/core/diagnostic.hpp>
#include <rastile/raster/font.hpp>

#include <fmt/core.h>

#include "core/utf8.hpp"
#include "text/fallback_glyph.hpp"

namespace rastile {

std::shared_ptr<const Font> grid_font(const std::shared_ptr<const Image>& image, Size cell,
                                      std::string_view characters) {
    if (!image || cell.empty()) {
        throw Error("bad-font", "a grid font needs an image and a cell of at least 1 x 1 pixels",
                    "give the image, and the size of one character in it");
    }
    const Size grid{image->width() / cell.width, image->height() / cell.height};
    Font font{.line_height = cell.height, .baseline = cell.height};
    for (std::int64_t index = 0; !characters.empty(); ++index) {
        const char32_t character = take_character(characters);
        if (character == not_a_character) {
            throw Error("bad-font", "the characters of a grid font are not UTF-8",
                        "save them as UTF-8");
        }
        if (index == grid.area()) {
            throw Error("bad-font",
                        fmt::format("the image holds {} cells of {} x {}, but more characters "
                                    "are listed",
                                    grid.area(), cell.width, cell.height),
                        "check the cell size and the list of characters");
        }
        const Point corner{static_cast<int>(index % grid.width) * cell.width,
                           static_cast<int>(index / grid.width) * cell.height};
        font.glyphs.try_emplace(character,
                                Glyph{Sprite(image, Rect::at(corner, cell)), {}, cell.width});
    }
    if (font.glyphs.empty()) {
        throw Error("bad-font", "a grid font has no characters", "list them in the image's order");
    }
    font.glyphs.try_emplace(U' ', Glyph{.advance = cell.width});
    font.fallback = fallback_glyph(font, cell);
    return std::make_shared<const Font>(std::move(font));
}

}  // namespace rastile
