#include <fmt/core.h>

#include "core/file.hpp"
#include "tilemap/tiled/loading.hpp"

namespace rastile::test::tiled_maps {
namespace {

// Each of these takes Latin-1.
std::string as_utf8(std::string_view text) {
    std::string bytes;
    for (const unsigned char letter : text) {
        if (letter >= 0x80) bytes += static_cast<char>(0xC0 | letter >> 6);
        bytes += static_cast<char>(letter >= 0x80 ? letter & 0xBF : letter);
    }
    return bytes;
}

std::string as_utf16(std::string_view text, bool big_endian) {
    std::string bytes = big_endian ? "\xFE\xFF" : "\xFF\xFE";
    for (const char letter : text)
        bytes += big_endian ? std::string{'\0', letter} : std::string{letter, '\0'};
    return bytes;
}

std::string with_line_ending(std::string_view text, std::string_view ending) {
    std::string bytes;
    for (const char letter : text) bytes += letter == '\n' ? ending : std::string_view(&letter, 1);
    return as_utf8(bytes);
}

std::string times(std::string_view text, int count) {
    std::string all;
    for (int i = 0; i < count; ++i) all += text;
    return all;
}

}  // namespace

TEST_CASE("Tiled: a map reads the same however its text was saved") {
    const Folder folder;
    folder.write("d\xC3\xA9j\xC3\xA0 vu.tsx", as_utf16(Folder::tsx_with(""), false));
    const std::string xml =
        "<?xml version='1.0'?>\n<!DOCTYPE map SYSTEM \"map.dtd\">\n<!-- <tileset> -->\n" +
        tmx_with(
            "<layer name='caf\xE9' opacity='0.5'><data encoding='csv'>\n1, 2,<!-- note "
            "-->\n3,4\n</data></layer>");
    const std::string json =
        "// note\n" + tmj_with(
                          "{\"type\": \"tilelayer\", \"name\": \"caf\xE9\", \"opacity\": 0.5, /* "
                          "note */ \"data\": [1, 2,\n3, 4]}");
    for (const std::string& original : {xml, json}) {
        const std::string text = with_change(original, "tiles.tsx", "d\xE9j\xE0 vu.tsx");
        for (const std::string& bytes :
             {text, as_utf8(text), "\xEF\xBB\xBF" + as_utf8(text), as_utf16(text, false),
              as_utf16(text, true), with_line_ending(text, "\r\n"), with_line_ending(text, "\r")}) {
            CAPTURE(bytes);
            Diagnostics warnings;
            const Map map = load_map(folder.write("A MAP.Json", bytes), {.warnings = &warnings});
            CHECK(map.layers.at(0).tiles->copy_tiles().tiles == Cells{1, 2, 3, 4});
            CHECK(map.layers[0].name == "caf\xC3\xA9");
            CHECK(map.layers[0].paint.opacity == 128);
            const bool is_latin1 = bytes.find("caf\xE9") != std::string::npos;
            REQUIRE(warnings.size() == (is_latin1 ? 1 : 0));
            if (is_latin1) CHECK(warnings[0].code == "bad-encoding");
        }
    }
}

TEST_CASE("Tiled: paths that work on one system only still load, with a warning") {
    const Folder folder;
    folder.write("Art/caf\xC3\xA9.png", read_file(folder / "tiles.png"));
    const auto problems = [&](const std::string& path) {
        return folder.problems(tmx_with("<imagelayer><image source='" + path + "'/></imagelayer>"));
    };
    CHECK(problems("./Art/../Art/caf&#233;.png").empty());
    CHECK(problems("Art\\caf\xC3\xA9.png") == "backslash-path@map.tmx:3");
    CHECK(problems("art/CAF\xC3\x89.PNG") == "path-case@map.tmx:3");
    CHECK(problems("Art/cafe\xCC\x81.png") == "path-case@map.tmx:3");
    CHECK(problems((folder / "tiles.png").string()) == "absolute-path@map.tmx:3");
    CHECK(problems("C:\\art\\a.png") == "absolute-path@map.tmx:3 !missing-file@map.tmx:3");
}

TEST_CASE("Tiled: a damaged file is named, with the line, the cause and a remedy") {
    const Folder folder;
    const std::string map = tmx_with(csv_layer("\n1,2,\n3,4\n"));
    const std::string pointer =
        "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 9\n";
    const auto changed = [&](const char* from, const char* to) {
        return folder.problems(with_change(map, from, to));
    };
    CHECK(folder.problems("") == "!empty-file@map.tmx:1");
    CHECK(folder.problems(pointer) == "!lfs-pointer@map.tmx:1");
    CHECK(folder.problems("plain words") == "!syntax-error@map.tmx:1");
    CHECK(folder.problems("<html/>") == "!wrong-kind@map.tmx:1");
    CHECK(folder.problems(Folder::tsx_with("")) == "!wrong-kind@map.tmx:1");
    CHECK(folder.problems(tmj_with("{,}")) == "!syntax-error@map.tmx:3");
    CHECK(folder.problems(tmj_with("<<<<<<< HEAD")) == "!merge-conflict@map.tmx:3");
    CHECK(folder.problems(tmj_with(R"({"type": "tilelayer", "data": [1, 1, -2147483647, 1]})")) ==
          "bad-value@map.tmx:3");
    CHECK(folder.problems(tmj_with(R"({"type": "layer"})")) == "!bad-value@map.tmx:3");
    CHECK(changed("3,4", "<<<<<<< HEAD\n3,4\n=======\n3,3\n>>>>>>> other") ==
          "!merge-conflict@map.tmx:5");
    CHECK(changed("3,4", "3,4\n=======") == "!merge-conflict@map.tmx:6");
    CHECK(changed("</layer>", "</layr>") == "!syntax-error@map.tmx:6");
    CHECK(changed("3,4", "x,4") == "!bad-data@map.tmx:5");
    CHECK(changed("3,4", "4294967296,4") == "!bad-data@map.tmx:5");
    CHECK(changed("3,4", "3,7") == "!unknown-tile@map.tmx:5");
    CHECK(changed("csv", "hex") == "!bad-value@map.tmx:3");
    CHECK(changed("orthogonal", "round") == "!bad-value@map.tmx:1");
    CHECK(changed("width=\"2\"", "width=\"-2\"") == "!bad-value@map.tmx:1");
    CHECK(changed("width=\"2\"", "width=\"two\"") == "!wrong-type@map.tmx:1");
    CHECK(changed("width=\"2\"", "") == "!missing-key@map.tmx:1");
    CHECK(changed("tilewidth=\"4\"", "tilewidth=\"0\"") == "!bad-projection@map.tmx:1");
    CHECK(changed("<layer", "<layer opacity='nan'") == "wrong-type@map.tmx:3");
    CHECK(changed("tiles.tsx", "gone.tsx") == "!missing-file@map.tmx:2");
    CHECK(changed("tiles.tsx", ".") == "!missing-file@map.tmx:2");
    CHECK(folder.problems(tmx_with(base64_layer("not packed", "zlib"))) == "!bad-data@map.tmx:3");
    CHECK(folder.problems(tmx_with(base64_layer("not packed", "zstd"))) == "!bad-data@map.tmx:3");
    CHECK(folder.diagnose(with_change(map, "3,4", "3,7"))[0].where.context ==
          "layer \"ground\", cell (1, 1)");

    const std::string png = read_file(folder / "tiles.png");
    for (const auto& [bytes, code] : std::map<std::string, std::string>{
             {png.substr(0, png.size() / 2), "!bad-image"}, {pointer, "!lfs-pointer"}}) {
        folder.write("tiles.png", bytes);
        CHECK(folder.problems(map) == code + "@tiles.tsx:2");
    }
    folder.write("tiles.tsx", "<tileset>\n<image");
    CHECK(folder.problems(map) == "!syntax-error@tiles.tsx:2");
    CHECK(error_code([&] { return load_map(folder / "gone.tmx"); }) == "missing-file");
}

TEST_CASE("Tiled: a map that is cut off anywhere is an error") {
    const Folder folder;
    for (const std::string& text : {tmx_with(csv_layer("1,2,3,4")),
                                    tmj_with(R"({"type": "tilelayer", "data": [1, 2, 3, 4]})")}) {
        for (std::size_t size = 1; size + 1 < text.size(); size += 3) {
            CAPTURE(text.substr(0, size));
            CHECK_THAT(folder.problems(text.substr(0, size)),
                       Catch::StartsWith("!syntax-error@map.tmx:"));
        }
    }
}

TEST_CASE("Tiled: references that loop are reported where they close") {
    const Folder folder;
    folder.write("a.tx", "<template>\n<object template='b.tx'/></template>");
    folder.write("b.tx", "<template>\n<object template='a.tx'/></template>");
    CHECK(folder.problems(tmx_with(object_layer("<object template='a.tx'/>"))) ==
          "!reference-loop@b.tx:2");
    CHECK(folder.problems(R"({"maps": [{"fileName": "map.tmx"}]})") == "!reference-loop@map.tmx:1");
    folder.write("tiles.tsx", "<tileset source='tiles.tsx'/>");
    CHECK(folder.problems(tmx_with("")) == "reference-loop@tiles.tsx:1");
}

TEST_CASE("Tiled: each limit refuses just past its value, and can be raised") {
    const Folder folder;
    const std::string two_layers = tmx_with(csv_layer("1,1,1,1") + '\n' + csv_layer("1,1,1,1"));
    CHECK(folder.problems(two_layers, {.cells = 8}).empty());
    CHECK(folder.problems(two_layers, {.cells = 7}) == "!limit-exceeded@map.tmx:4");
    CHECK(folder.problems(two_layers, {.image_pixels = 96}).empty());
    CHECK(folder.problems(two_layers, {.image_pixels = 95}) == "!limit-exceeded@tiles.tsx:2");
    CHECK(folder.problems(two_layers, {.expanded_bytes = 100}) == "!limit-exceeded@map.tmx:0");
    const std::string groups = tmx_with(times("<group>", 300) + times("</group>", 300));
    CHECK(folder.problems(groups, {.nesting = 300}).empty());
    CHECK(folder.problems(groups, {.nesting = 299}) == "!limit-exceeded@map.tmx:3");
}

TEST_CASE("Tiled: a small file cannot ask for unbounded work") {
    const Folder folder;
    const auto code = [&](const std::string& text) {
        return error_code(
            [&] { return folder.load(text, {.limits = {.expanded_bytes = 1 << 24}}); });
    };
    CHECK(code(with_change(tmx_with(""), R"(width="2" height="2")",
                           R"(width="2000000000" height="2000000000")")) == "limit-exceeded");
    CHECK(code(tmx_with(csv_layer("1", "width='60000' height='60000'"))) == "limit-exceeded");
    CHECK(code(tmx_with(base64_layer(packed(std::string(1 << 22, '\0'), "zlib"), "zlib"))) ==
          "wrong-cell-count");
    CHECK(code(tmx_with(times("<group>", 20000) + times("</group>", 20000))) == "limit-exceeded");
    CHECK(code(tmj_with(times("[", 100000))) == "limit-exceeded");
    CHECK(code(tmx_with(times("<properties><property type='class'>", 5000) +
                        times("</property></properties>", 5000))) == "limit-exceeded");
    CHECK(code(tmx_with("<layer><data encoding='csv'><chunk x='268000000' y='0' width='1' "
                        "height='1'>1</chunk></data></layer>",
                        "infinite='1'")) == "limit-exceeded");

    // Each class holds the next one twice.
    std::string classes;
    for (int i = 0; i < 60; ++i) {
        classes += fmt::format(R"({{"type": "class", "name": "c{0}", "members": [
            {{"name": "a", "type": "class", "propertyType": "c{1}", "value": {{}}}},
            {{"name": "b", "type": "class", "propertyType": "c{1}", "value": {{}}}}]}},)",
                               i, i + 1);
    }
    folder.write("game.tiled-project", R"({"propertyTypes": [)" + classes + "{}]}");
    CHECK(code(tmx_with("", "class='c0'")) == "limit-exceeded");

    folder.write(times("a", 60), "");
    CHECK(code(R"({"patterns": [{"regexp": "^(a|aa)*(a|aa)*[bc]"}]})") == "limit-exceeded");
}

}  // namespace rastile::test::tiled_maps
