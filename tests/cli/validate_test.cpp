#include <nlohmann/json.hpp>

#include "support/tiled_folder.hpp"

namespace rastile::test::checking_commands {
namespace {

struct Maps : TiledFolder {
    [[nodiscard]] Outcome run(std::vector<std::string> arguments) const {
        return run_rastile(std::move(arguments), path());
    }
};

}  // namespace

TEST_CASE("validate shows the offending line, as a compiler does") {
    const Maps maps;
    maps.write("a.tmx", tmx_with(csv_layer("\n1,2,\n3,99\n")));
    const Outcome outcome = maps.run({"validate", "a.tmx"});
    CHECK(outcome.status == 1);
    CHECK_THAT(outcome.out, Catch::StartsWith("a.tmx:5:3: error: the gid 99 "));
    CHECK_THAT(outcome.out, Catch::Contains("(layer \"ground\", cell (1, 1)) [unknown-tile]\n"
                                            "    5 | 3,99\n"
                                            "      |   ^\n"
                                            "  remedy: "));
    CHECK_THAT(outcome.out, Catch::EndsWith("1 file checked: 1 error, 0 warnings\n"));

    maps.write("a.tmx", tmx_with(csv_layer("1,2,\x1B" + std::string(5000, ' ') + "3,4",
                                           std::string(5000, ' '))));
    const std::string clipped = maps.run({"validate", "a.tmx"}).out;
    CHECK(clipped.size() < 700);
    CHECK(clipped.find('\x1B') == std::string::npos);
}

TEST_CASE(
    "validate's exit status tells a bad map from a missing one, and --strict counts warnings") {
    const Maps maps;
    maps.write("unused.tmx", tmx_with(""));
    maps.write("empty/notes.txt", "");
    CHECK(maps.run({"validate", ".", "--threads", "1"}).status == 0);
    CHECK(maps.run({"validate", ".", "--strict"}).status == 1);
    CHECK(maps.run({"validate", "tiles.tsx", "--strict"}).status == 0);
    CHECK(maps.run({"validate", "empty"}).status == 1);
    CHECK(maps.run({"validate", "unused.tmx", "gone.tmx"}).status == 2);
    CHECK(maps.run({"validate", ".", "--format", "xml"}).status == 2);
    CHECK(maps.run({"validate", "unused.tmx", "--max-cells", "3"}).status == 1);
    CHECK(maps.run({"validate", "unused.tmx", "--max-image-pixels", "3"}).status == 1);
    CHECK(maps.run({"validate", "unused.tmx", "--max-bytes", "3"}).status == 1);
    maps.write("nested.tmx", tmx_with("<group><group/></group>"));
    CHECK(maps.run({"validate", "nested.tmx", "--max-nesting", "1"}).status == 1);
    maps.write("my.json", R"({"version": 1, "severity": {"unused-tileset": "error"}})");
    CHECK(maps.run({"validate", "unused.tmx", "--rules", "my.json"}).status == 1);
    CHECK(maps.run({"validate", "unused.tmx", "--project", "gone.tiled-project"}).status == 2);
}

#ifndef _WIN32  // It forbids such file names.
TEST_CASE("validate keeps a user's text as text in JSON and in annotations") {
    const Maps maps;
    maps.write(
        "a,b:\xE9.tmx",
        tmx_with("<layer name='50%&#10;::error::&quot;'><data encoding='csv'>1</data></layer>"));
    const auto report = nlohmann::json::parse(maps.run({"validate", ".", "--format", "json"}).out);
    REQUIRE(report["diagnostics"].size() == 1);
    CHECK(report["diagnostics"][0]["severity"] == "error");
    CHECK(report["diagnostics"][0]["code"] == "wrong-cell-count");
    CHECK(report["diagnostics"][0]["line"] == 3);

    const std::string annotations = maps.run({"validate", ".", "--format", "github"}).out;
    CHECK_THAT(annotations, Catch::StartsWith("::error file=a%2Cb%3A\\xe9.tmx,line=3,col="));
    CHECK_THAT(annotations, Catch::Contains("50%25"));
    CHECK(annotations.find("\n1 file failed:\n") == annotations.find('\n'));
    CHECK(std::count(annotations.begin(), annotations.end(), '\n') == 4);
}

TEST_CASE("no command prints the control characters of a name") {
    const Maps maps;
    const std::string name = "a\x1B[2J\xC2\x9B\nb";
    const std::string layer =
        "<layer name='\xC2\x9B&#10;b'><data encoding='csv'>1,2,3,4</data></layer>";
    maps.write(name + "/" + name + ".tmx", tmx_with(layer + "<!-- \xE9 -->"));
    maps.write(name + ".tmx", tmx_with(layer + "<!-- \xE9 -->"));
    const std::vector<std::vector<std::string>> commands{
        {"stats", name + ".tmx"},
        {"info", name + ".tmx"},
        {"info", name + ".tmx", "--format", "json"},
        {"validate", "."},
        {"validate", ".", "--format", "github"},
        {"validate", ".", "--format", "json"},
        {"render", name + ".tmx", "-o", "out.png"},
        {"diff", name + ".tmx", name + ".no"},
        {"golden", "init", name},
        {"golden", "check", name},
        {"golden", "update", name},
        {name}};
    for (const auto& command : commands) {
        const Outcome outcome = maps.run(command);
        const std::string text = outcome.out + outcome.err;
        CAPTURE(command, text);
        CHECK_THAT(text, Catch::Contains("\\u009b"));
        for (const char* const raw : {"\x1B", "\xC2\x9B", "\nb"})
            CHECK(text.find(raw) == text.npos);
    }
}
#endif

TEST_CASE("validate checks the scene files of a folder") {
    const Maps maps;
    maps.write("a.tmx", tmx_with(csv_layer("1,1,1,1")));
    const std::string scene =
        "{\"version\": 1, \"size\": [8, 8],\n\"maps\": [{\"file\": \"a.tmx\"}]}";
    maps.write("walk.json", scene);
    CHECK(maps.run({"validate", "."}).out == "3 files checked: 0 errors, 0 warnings\n");
    maps.write("walk.json", with_change(scene, "maps", "mapz"));
    const Outcome outcome = maps.run({"validate", "."});
    CHECK(outcome.status == 1);
    CHECK_THAT(outcome.out, Catch::StartsWith("walk.json:2:") && Catch::Contains("[unknown-key]"));
}

TEST_CASE("info counts the tiles that cells, objects and animations use, across a folder") {
    const Maps maps;
    maps.write("tiles.tsx",
               Maps::tsx_with(
                   "<tile id='1'><animation><frame tileid='2' duration='9'/></animation></tile>"));
    maps.write("spare.tsx", Maps::tsx_with(""));
    maps.write("a.tmx", tmx_with("<group name='g'>" + csv_layer("1,0,2147483649,2", "visible='0'") +
                                 "</group>"));
    maps.write("b.tmx", tmx_with(object_layer("<object gid='6'/>")));
    maps.write("land.world", R"({"maps": [{"fileName": "a.tmx", "x": 16}]})");

    const std::string text = maps.run({"info", "a.tmx"}).out;
    CHECK_THAT(text, Catch::Contains("orthogonal, 2 x 2 cells of 4 x 4; 8 x 8 pixels"));
    CHECK_THAT(text, Catch::Contains("layer \"g/ground\": 3 tiles, hidden\n"));
    CHECK_THAT(text, Catch::Contains("  used: 0-2\n  unused: 3-5\n"));
    CHECK_THAT(text, Catch::EndsWith("dependencies\n  tiles.png\n  tiles.tsx\n"));

    const auto report = nlohmann::json::parse(maps.run({"info", ".", "--format", "json"}).out);
    REQUIRE(report["maps"].size() == 2);
    REQUIRE(report["tilesets"].size() == 2);
    CHECK(report["maps"][0]["pixels"].dump() == "[16,0,8,8]");
    CHECK(report["tilesets"][0]["unused"].dump() == "[3,4]");
    CHECK(report["tilesets"][0]["maps"] == 2);
    CHECK(report["tilesets"][1]["used"].empty());

    maps.write("broken.tmx", "<map");
    const Outcome partial = maps.run({"info", "."});
    CHECK(partial.status == 1);
    CHECK_THAT(partial.err, Catch::Contains("broken.tmx:1"));
    CHECK_THAT(partial.out, Catch::Contains("map \"b\""));
    CHECK(maps.run({"info", "land.world", "--level", "b"}).status == 2);
}

}  // namespace rastile::test::checking_commands
