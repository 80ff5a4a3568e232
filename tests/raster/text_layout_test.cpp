#include <rastile/raster/text_layout.hpp>

#include "support/support.hpp"

namespace rastile::test {
namespace {

/// Cells of 4 x 6.
std::shared_ptr<const Font> small_grid_font() {
    return grid_font(std::make_shared<const Image>(Size{16, 12}, 0xFFFFFFFF), {4, 6}, "ab-?é😀");
}

std::vector<Point> glyph_places(std::string_view text, TextStyle style = {}) {
    if (!style.font) style.font = small_grid_font();
    TextLayout layout;
    lay_out_text(text, style, layout);
    std::vector<Point> places;
    places.reserve(layout.glyphs.size());
    for (const PlacedGlyph& glyph : layout.glyphs) places.push_back(glyph.position);
    return places;
}

using Places = std::vector<Point>;

TEST_CASE("the built-in font has a picture of its own for all of ASCII and Latin-1") {
    const auto font = builtin_font();
    std::map<std::pair<std::uint64_t, int>, char32_t> seen;
    for (char32_t character = 0x21; character <= 0xFF; ++character) {
        if ((character >= 0x7F && character <= 0xA0) || character == 0xAD) continue;
        CAPTURE(static_cast<int>(character));
        const Glyph& glyph = font->glyphs.at(character);
        CHECK(glyph.offset.y >= 0);
        CHECK(glyph.offset.y + glyph.sprite.size().height <= font->line_height);
        CHECK(glyph.advance > glyph.sprite.size().width);
        CHECK(seen.try_emplace({hash_pixels(glyph.sprite.view()), glyph.offset.y}).second);
    }
    CHECK(measure_text("iii").width < measure_text("mmm").width);
}

TEST_CASE("a grid font takes its cells row by row") {
    const auto font = small_grid_font();
    CHECK(font->glyphs.at(U'b').sprite.source() == Rect{4, 0, 4, 6});
    CHECK(font->glyphs.at(U'😀').sprite.source() == Rect{4, 6, 4, 6});
    CHECK(font->fallback == font->glyphs.at(U'?'));

    const auto image = std::make_shared<const Image>(Size{8, 6});
    CHECK(!grid_font(image, {4, 6}, "ab")->fallback.sprite.empty());
    CHECK(error_code([&] { return grid_font(image, {4, 6}, "abc"); }) == "bad-font");
    CHECK(error_code([&] { return grid_font(image, {9, 6}, "a"); }) == "bad-font");
    CHECK(error_code([&] { return grid_font(image, {0, 6}, "a"); }) == "bad-font");
    CHECK(error_code([&] { return grid_font(image, {4, 6}, "\xFF"); }) == "bad-font");
}

TEST_CASE("size, spacing, kerning and line height move the pen") {
    CHECK(glyph_places("a b\r\nb") == Places{{0, 0}, {8, 0}, {0, 6}});
    CHECK(glyph_places("\ta") == Places{{16, 0}});
    CHECK(glyph_places("ab\na", {.size = 3, .letter_spacing = 2}) ==
          Places{{0, 0}, {14, 0}, {0, 18}});
    CHECK(glyph_places("a\n\na", {.size = 2, .line_height = 5}) == Places{{0, 0}, {0, 10}});

    Font kerned = *small_grid_font();
    kerned.kerning[{U'a', U'b'}] = -1;
    CHECK(glyph_places("aba\nb", {.font = std::make_shared<Font>(kerned), .size = 2}) ==
          Places{{0, 0}, {6, 0}, {14, 0}, {0, 12}});
}

TEST_CASE("lines wrap after spaces and hyphens, and a long word still advances") {
    CHECK(glyph_places("a b", {.box = {12, 0}}) == Places{{0, 0}, {8, 0}});
    CHECK(glyph_places("a   bb", {.box = {12, 0}}) == Places{{0, 0}, {0, 6}, {4, 6}});
    CHECK(glyph_places("a-bb", {.box = {12, 0}}) == Places{{0, 0}, {4, 0}, {0, 6}, {4, 6}});
    CHECK(glyph_places("a -b", {.box = {12, 0}}) == Places{{0, 0}, {0, 6}, {4, 6}});
    CHECK(glyph_places("aaa", {.box = {9, 0}}) == Places{{0, 0}, {4, 0}, {0, 6}});
    CHECK(glyph_places("aa", {.box = {1, 0}}) == Places{{0, 0}, {0, 6}});
    CHECK(glyph_places("a a\u00A0a", {.box = {12, 0}}) == Places{{0, 0}, {0, 6}, {8, 6}});
}

TEST_CASE("each line is aligned on a whole pixel, without its trailing spaces") {
    CHECK(glyph_places("a  ", {.align = Align::center, .box = {11, 0}}) == Places{{3, 0}});
    CHECK(glyph_places("a\nbb", {.align = Align::end}) == Places{{4, 0}, {0, 6}, {4, 6}});
    CHECK(glyph_places("a", {.vertical_align = Align::end, .box = {0, 20}}) == Places{{0, 14}});
}

TEST_CASE("measuring gives the widest line and the sum of the heights") {
    const TextStyle style{.font = small_grid_font(), .letter_spacing = 1};
    CHECK(measure_text("a\nbbb \n", style) == Size{14, 18});
    CHECK(measure_text("", style) == Size{});
    CHECK(measure_text("aa aa", {.font = style.font, .box = {12, 99}}) == Size{8, 12});
}

TEST_CASE("absent characters and bytes that are not UTF-8 show the fallback") {
    const TextStyle style{.font = small_grid_font()};
    const auto fallbacks = [&](std::string_view text) {
        TextLayout layout;
        lay_out_text(text, style, layout);
        return std::ranges::count(layout.glyphs, &style.font->fallback.sprite,
                                  &PlacedGlyph::sprite);
    };
    CHECK(fallbacks("aé😀") == 0);
    CHECK(fallbacks("z語") == 2);
    // The counts are those of the Unicode Standard's "substitution of maximal subparts".
    CHECK(fallbacks("\xC0\xAF") == 2);
    CHECK(fallbacks("\xED\xA0\x80") == 3);
    CHECK(fallbacks("\xF4\x90\x80\x80") == 4);
    CHECK(fallbacks("\xF0\x9F\x98") == 1);
}

TEST_CASE("a layout reuses its memory") {
    TextLayout layout;
    lay_out_text("a longer string", {}, layout);
    const PlacedGlyph* memory = layout.glyphs.data();
    lay_out_text("short", {}, layout);
    CHECK(layout.glyphs.size() == 5);
    CHECK(layout.glyphs.data() == memory);
}

TEST_CASE("a text that is being typed wraps as the whole of it will") {
    TextLayout whole;
    TextLayout typed;
    const Size box{measure_text("one two").width - 1, 0};
    lay_out_text("one two", {.box = box}, whole);
    lay_out_text("one two", {.box = box, .shown_glyphs = 4}, typed);
    REQUIRE(typed.glyphs.size() == 4);
    CHECK(typed.glyphs[3].position == whole.glyphs[3].position);
    CHECK(typed.glyphs[3].position.y > typed.glyphs[0].position.y);
    CHECK(TextStyle{} != TextStyle{.shown_glyphs = 4});
}

TEST_CASE("on request, lines break between CJK characters where UAX #14 allows it") {
    // Every character is 4 pixels wide, so three fit in a line.
    const auto lines_of = [](std::string_view text, bool cjk_breaks = true) {
        std::string lines;
        for (const Point place : glyph_places(text, {.box = {12, 0}, .cjk_breaks = cjk_breaks}))
            lines += std::to_string(place.y / 6);
        return lines;
    };
    CHECK(lines_of("a 日本語") == "0011");
    CHECK(lines_of("a 日本語", false) == "0111");
    CHECK(lines_of("日本語。次") == "00111");
    CHECK(lines_of("日本「語」") == "00111");
    CHECK(lines_of("日本人々に") == "00111");
    // Small kana may start a line, as in the rules that UAX #14 calls normal.
    CHECK(lines_of("日本ちょっ") == "00011");
    CHECK(lines_of("日本ab語") == "00111");
    CHECK(lines_of("a 한국어") == "0011");
    CHECK(lines_of("a b/a") == "0111");
    CHECK(TextStyle{} != TextStyle{.cjk_breaks = true});
}

TEST_CASE("styles compare their fonts by value") {
    Font copy = *builtin_font();
    CHECK(TextStyle{} == TextStyle{.font = std::make_shared<Font>(copy)});
    ++copy.line_height;
    CHECK(TextStyle{} != TextStyle{.font = std::make_shared<Font>(copy)});
    CHECK(TextStyle{} != TextStyle{.size = 2});
}

TEST_CASE("an impossible style is refused") {
    constexpr int huge = std::numeric_limits<int>::max();
    for (const TextStyle& style : std::vector<TextStyle>{{.size = 0},
                                                         {.size = huge},
                                                         {.letter_spacing = huge},
                                                         {.line_height = -1},
                                                         {.line_height = huge},
                                                         {.box = {-1, 0}}}) {
        CHECK(error_code([&] { return measure_text("ab", style); }) == "bad-argument");
    }
}

}  // namespace
}  // namespace rastile::test
