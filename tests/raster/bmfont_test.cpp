#include <rastile/raster/font.hpp>

#include <fmt/core.h>
#include <lodepng.h>

#include "support/support.hpp"

namespace rastile::test {
namespace {

constexpr std::string_view text_form =
    "info face=\"A Font\" size=-8 padding=0,0,0,0\r\n"
    "common lineHeight=9 base=7 pages=2\r\n"
    "page id=0 file=\"a a.png\"\npage id=1 file=\"b b.png\"\nchars count=4\n"
    "char id=65 x=1 y=2 width=3 height=4 xoffset=-1 yoffset=2 xadvance=5 letter=\"\"\" page=0\n"
    "char id=32 x=0 y=0 width=0 height=0 xoffset=0 yoffset=0 xadvance=3 page=0 chnl=15\n"
    "char id=128512 x=0 y=0 width=2 height=2 xoffset=0 yoffset=0 xadvance=2 page=1 chnl=15\n"
    "char id=-1 x=4 y=0 width=1 height=1 xoffset=0 yoffset=0 xadvance=6 page=0 chnl=15\n"
    "kerning first=65 second=128512 amount=-2\nkerning first=65 second=66 amount=-1\n";

constexpr std::string_view xml_form = R"(<?xml version="1.0"?>
<font><info face="A Font"/><common lineHeight="9" base="7"/>
<pages><page id="0" file="a a.png"/><page id="1" file="b b.png"/></pages><chars count="4">
<char id="65" x="1" y="2" width="3" height="4" xoffset="-1" yoffset="2" xadvance="5"/>
<char id="32" x="0" y="0" width="0" height="0" xoffset="0" yoffset="0" xadvance="3"/>
<char id="128512" x="0" y="0" width="2" height="2" xoffset="0" yoffset="0" xadvance="2" page="1"/>
<char id="-1" x="4" y="0" width="1" height="1" xoffset="0" yoffset="0" xadvance="6"/></chars>
<kernings><kerning first="65" second="128512" amount="-2"/></kernings></font>)";

std::string font_fields(int bytes_each, std::initializer_list<int> values) {
    std::string bytes;
    for (const int value : values) {
        for (int byte = 0; byte < bytes_each; ++byte) bytes += static_cast<char>(value >> 8 * byte);
    }
    return bytes;
}

std::string binary_form() {
    const auto block = [](char type, const std::string& payload) {
        return type + font_fields(4, {static_cast<int>(payload.size())}) + payload;
    };
    const auto character = [](int id, std::initializer_list<int> metrics, int page) {
        return font_fields(4, {id}) + font_fields(2, metrics) + font_fields(1, {page, 15});
    };
    return "BMF\3" + block(1, std::string(15, '\0')) +
           block(2, font_fields(2, {9, 7, 8, 8, 2}) + std::string(5, '\0')) +
           block(3, std::string("a a.png\0b b.png\0", 16)) +
           block(4, character(65, {1, 2, 3, 4, -1, 2, 5}, 0) +
                        character(32, {0, 0, 0, 0, 0, 0, 3}, 0) +
                        character(128512, {0, 0, 2, 2, 0, 0, 2}, 1) +
                        character(-1, {4, 0, 1, 1, 0, 0, 6}, 0)) +
           block(5, font_fields(4, {65, 128512}) + font_fields(2, {-2}));
}

struct FontFolder : TempDir {
    FontFolder() {
        write_png("a a.png", Image({8, 8}, 0xFF0000FF));
        write_png("b b.png", Image({2, 2}, 0x80808080));
    }
    [[nodiscard]] std::shared_ptr<const Font> load(std::string_view bytes) const {
        return load_font(write("font.fnt", bytes));
    }
    [[nodiscard]] Error refusal(std::string_view from, std::string_view to) const {
        std::string text(text_form);
        try {
            (void)load(text.replace(text.find(from), from.size(), to));
        } catch (const Error& error) {
            return error;
        }
        return {"no error", "", ""};
    }
};

TEST_CASE("the three forms of BMFont give the same font") {
    const FontFolder folder;
    const auto font =
        folder.load(GENERATE(std::string(text_form), std::string(xml_form), binary_form()));
    CHECK(font->line_height == 9);
    CHECK(font->baseline == 7);
    CHECK(font->glyphs.size() == 3);
    CHECK(font->glyphs.at(U'A').sprite.source() == Rect{1, 2, 3, 4});
    CHECK(font->glyphs.at(U'A').sprite.view().at(0, 0) == 0xFF0000FF);
    CHECK(font->glyphs.at(U'A').offset == Point{-1, 2});
    CHECK(font->glyphs.at(U'A').advance == 5);
    CHECK(font->glyphs.at(U' ') == Glyph{.advance = 3});
    CHECK(font->glyphs.at(U'😀').sprite.view().at(0, 0) == 0x80808080);
    CHECK(font->fallback.advance == 6);
    CHECK(font->kerning.size() == 1);
    CHECK(font->kerning.at({U'A', U'😀'}) == -2);
}

TEST_CASE("a BMFont file is read as Windows saves it") {
    const FontFolder folder;
    folder.write_png("art/é.png", Image({8, 8}, 0xFF00FF00));
    std::string latin1(GENERATE(text_form, xml_form));
    latin1.replace(latin1.find("a a"), 3, "art\\\xE9");
    std::string utf16 = "\xFF\xFE";
    for (const char letter : latin1) utf16 += {letter, '\0'};
    for (const std::string& bytes : {latin1, utf16}) {
        CHECK(folder.load(bytes)->glyphs.at(U'A').sprite.view().at(0, 0) == 0xFF00FF00);
    }
}

TEST_CASE("a BMFont glyph comes from the channel that holds it") {
    const FontFolder folder;
    const auto first_pixel = [&](std::vector<unsigned char> rgba, std::string_view common,
                                 int channels) {
        rgba.insert(rgba.end(), {0, 0, 0, 255});
        REQUIRE(lodepng::encode((folder / "p.png").string(), rgba, 2, 1) == 0);
        const auto font = folder.load(fmt::format(
            "info outline=1\ncommon lineHeight=1 {}\npage id=0 file=p.png\n"
            "char id=65 x=0 y=0 width=1 height=1 xoffset=0 yoffset=0 xadvance=1 chnl={}",
            common, channels));
        return font->glyphs.at(U'A').sprite.view().at(0, 0);
    };
    CHECK(first_pixel({0x11, 0x22, 0x33, 0}, "packed=1", 4) == 0x11111111);
    CHECK(first_pixel({0x11, 0x22, 0x33, 0}, "packed=1", 2) == 0x22222222);
    CHECK(first_pixel({0x11, 0x22, 0x33, 0}, "packed=1", 1) == 0x33333333);
    CHECK(first_pixel({0x11, 0x22, 0x33, 0x44}, "packed=1", 8) == 0x44444444);
    CHECK(first_pixel({0x55, 0x55, 0x55, 255}, "", 15) == 0x55555555);
    CHECK(first_pixel({0, 0x66, 0, 255}, "alphaChnl=4 redChnl=3 blueChnl=3", 15) == 0x66666666);
    CHECK(first_pixel({0, 0, 0, 0x40}, "alphaChnl=2", 8) == 0x80000000);
    CHECK(first_pixel({0, 0, 0, 255}, "alphaChnl=2", 8) == 0xFFFFFFFF);
}

TEST_CASE("a bad BMFont file is refused with its line") {
    const FontFolder folder;
    for (const auto& [from, to] : std::map<std::string, std::string>{{"x=1", "x=7"},
                                                                     {"y=2", "y=two"},
                                                                     {"width=3", "width=-3"},
                                                                     {"xadvance=5", ""},
                                                                     {"id=65", "id=99999999"},
                                                                     {"page=0", "page=5"}}) {
        const Error error = folder.refusal(from, to);
        CAPTURE(error.what());
        CHECK(error.code() == "bad-font");
        CHECK(error.diagnostics().front().where.line == 6);
    }
    CHECK(folder.refusal("chars", "=======\nchars").code() == "merge-conflict");
    CHECK(folder.refusal("info", "version https://git-lfs").code() == "lfs-pointer");
    CHECK(folder.refusal("count=4", "count=40").code() == "bad-font");
    CHECK(folder.refusal("a a.png", "gone.png").code() == "missing-file");
    CHECK(folder.refusal("a a.png", "gone.png").failure() == Failure::bad_input);
    CHECK(error_code([&] { return folder.load(""); }) == "bad-font");
    CHECK(error_code([&] { return folder.load("BMF\2"); }) == "bad-font");
    CHECK(error_code([&] {
              return load_font(folder.write("font.fnt", text_form), {.image_pixels = 66});
          }) == "limit-exceeded");
}

TEST_CASE("a damaged BMFont file loads or is refused, and does nothing worse") {
    const FontFolder folder;
    const std::string whole =
        GENERATE(std::string(text_form), std::string(xml_form), binary_form());
    Random random(7);
    for (int round = 0; round < 150; ++round) {
        std::string bytes = whole;
        const int place = random.between(0, static_cast<int>(bytes.size()) - 1);
        bytes[place] = static_cast<char>(random.next());
        if (random.one_in(3)) bytes.resize(place);
        const std::string code = error_code([&] { return folder.load(bytes); });
        CAPTURE(round, code);
        CHECK((code == "no error" || code == "bad-font" || code.ends_with("-file")));
    }
}

}  // namespace
}  // namespace rastile::test
