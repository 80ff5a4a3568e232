#include <rastile/runtime/film.hpp>
#include <rastile/runtime/renderer.hpp>

#include <nlohmann/json.hpp>

#include "support/support.hpp"

using namespace rastile;
using namespace rastile::test;

namespace {

/// A folder with a map of 4 x 2 cells: "ground" is all red, and "walls" is empty. Tile 2 is green.
struct FilmFolder : TempDir {
    FilmFolder() {
        Image tiles({16, 8}, 0xFFFF0000);
        for (int y = 0; y < 8; ++y) std::fill_n(&tiles.at(8, y), 8, 0xFF00FF00);
        write_png("tiles.png", tiles);
        write_png("dot.png", Image({1, 1}, 0xFF0000FF));
        write("town.tmx",
              R"(<map orientation="orthogonal" width="4" height="2" tilewidth="8" tileheight="8">
<tileset firstgid="1" tilewidth="8" tileheight="8"><image source="tiles.png"/></tileset>
<layer name="ground" width="4" height="2"><data encoding="csv">1,1,1,1,1,1,1,1</data></layer>
<layer name="walls" width="4" height="2"><data encoding="csv">0,0,0,0,0,0,0,0</data></layer></map>)");
    }

    /// `rest` begins on line 2.
    std::filesystem::path scene(const std::string& rest) const {
        return write("film.json", R"({"version": 1, "size": [32, 16], "frames": 10,)"
                                  "\n" +
                                      rest + "}");
    }

    [[nodiscard]] Image frame(const std::string& rest, int number) const {
        Film film = load_film(scene(rest));
        while (film.frame() < number) film.advance();
        Image image(film.size());
        Renderer().draw(film.scene(), image);
        return image;
    }
};

const std::string town_entry = R"("maps": [{"file": "town.tmx"}], )";

}  // namespace

TEST_CASE_METHOD(FilmFolder, "a thing is drawn at floor(position + velocity * n)") {
    const std::string film =
        R"("actors": [{"name": "a", "image": "dot.png", "position": [9, 1], "velocity": [-0.5, 1]}],
        "cameras": [{"name": "main", "velocity": [0, 0.25]}],
        "events": [{"frame": 8, "actor": "a", "remove": true}, {"frame": 5, "actor": "a", "position": [20, 4]}])";
    CHECK(frame(film, 3).at(7, 4) == 0xFF0000FF);
    CHECK(frame(film, 5).at(20, 3) == 0xFF0000FF);
    CHECK(frame(film, 6).at(19, 4) == 0xFF0000FF);
    CHECK(frame(film, 8) == Image({32, 16}, 0xFF000000));
}

TEST_CASE_METHOD(FilmFolder, "layer i has the map's z + i, and events apply in file order") {
    const std::string film = town_entry + R"("actors": [{"image": "dot.png"}], "events": [
        {"frame": 1, "layer": "walls", "fill": [-5, 0, 99, 1], "tile": 2147483650},
        {"frame": 1, "layer": "walls", "set": [1, 0], "tile": 0}])";
    CHECK(frame(film, 0).at(0, 0) == 0xFF0000FF);
    CHECK(frame(film, 1).at(0, 0) == 0xFF00FF00);
    CHECK(frame(film, 1).at(8, 0) == 0xFFFF0000);
}

TEST_CASE_METHOD(FilmFolder, "two placements of one map are edited apart, by name") {
    const std::string maps = R"("maps": [{"file": "town.tmx", "name": "a"},
        {"file": "town.tmx", "name": "b", "position": [16, 0]}],
        "events": [{"frame": 0, "layer": "walls", "set": [0, 0], "tile": 2)";
    CHECK(error_code([&] { return frame(maps + "}]", 0); }) == "ambiguous-name");
    const Image image = frame(maps + R"(, "map": "b"}])", 0);
    CHECK(image.at(0, 0) == 0xFFFF0000);
    CHECK(image.at(16, 0) == 0xFF00FF00);
}

TEST_CASE_METHOD(FilmFolder, "a bad scene file is an error that says what and where") {
    const std::string hero = R"("actors": [{"name": "hero", "image": "dot.png"}], )";
    const std::string cases[][3] = {
        {R"("backgrund": "#000000")", "unknown-key", "backgrund"},
        {R"("background": "red")", "bad-value", "red"},
        {R"("actors": {})", "wrong-type", "actors"},
        {R"("actors": [{"z": 1}])", "missing-key", "image"},
        {R"("actors": [{"image": "gone.png"}])", "missing-file", "gone.png"},
        {R"("actors": [{"image": "town.tmx"}])", "bad-image", "town.tmx"},
        {R"("actors": [{"image": "dot.png", "rect": [0, 0, 2, 1]}])", "bad-value", "1 x 1"},
        {R"("texts": [{"value": "", "name": "t"}, {"value": "", "name": "t"}])", "duplicate-name",
         "texts"},
        {R"("cameras": [{"viewport": [0, 0, 0, 5]}])", "bad-value", "viewport"},
        {R"("maps": [{"file": "gone.tmx"}])", "missing-file", "gone.tmx"},
        {R"("events": [{"frame": 10, "camera": "main", "zoom": 2}])", "bad-value", "frame"},
        {R"("events": [{"frame": 1}])", "missing-key", "camera"},
        {R"("events": [{"frame": 1, "camera": "main"}])", "missing-key", "nothing"},
        {hero + R"("events": [{"frame": 1, "actor": "hera", "z": 1}])", "unknown-name", "hero"},
        {hero +
             R"("events": [{"frame": 2, "actor": "hero", "z": 1}, {"frame": 1, "actor": "hero", "remove": true}])",
         "unknown-name", "removed"},
        {town_entry + R"("events": [{"frame": 1, "layer": "wals", "set": [0, 0], "tile": 1}])",
         "unknown-name", "walls"},
        {town_entry + R"("events": [{"frame": 1, "layer": "walls", "set": [4, 0], "tile": 1}])",
         "outside-map", "(3, 1)"},
        {town_entry + R"("events": [{"frame": 1, "layer": "walls", "set": [0, 0], "tile": 3}])",
         "unknown-tile", "3"},
        {town_entry + R"("events": [{"frame": 1, "layer": "walls", "set": [0, 0]}])", "missing-key",
         "tile"},
    };
    for (const auto& bad : cases) {
        const Outcome outcome = run_rastile({"stats", scene(bad[0]).filename().string()}, path());
        INFO(bad[0] << '\n' << outcome.err);
        CHECK(outcome.status == 1);
        CHECK(outcome.out.empty());
        CHECK_THAT(outcome.err, Catch::StartsWith("film.json:2:") &&
                                    Catch::Contains('[' + bad[1] + ']') && Catch::Contains(bad[2]));
    }
    const auto code_of = [&](const char* text) {
        return error_code([&] { return load_film(write("s.json", text)); });
    };
    CHECK(code_of(R"({"version": 2, "size": [1, 1], "novelty": 1})") == "unsupported-version");
    CHECK(code_of(R"({"version": 1})") == "missing-key");
    CHECK(code_of(R"({"version": 1, "size": [99999, 99999]})") == "limit-exceeded");
    CHECK(run_rastile({"stats", "absent.json"}, path()).status == 2);
}

TEST_CASE_METHOD(FilmFolder, "stats and bench report the same frames in every format") {
    const std::string file = scene(town_entry + R"("texts": [{"value": "x"}],
        "events": [{"frame": 4, "layer": "walls", "set": [3, 1], "tile": 2}])")
                                 .string();
    const auto frames =
        nlohmann::json::parse(run_rastile({"stats", file, "--format", "json"}).out)["frames"];
    REQUIRE(frames.size() == 10);
    CHECK(frames[0]["cell_visits"] == 16);
    CHECK(frames[0]["text_layouts"] == 1);
    CHECK(frames[3]["pixels_written"] == 0);
    CHECK(frames[4]["cell_visits"] == 1);
    CHECK(frames[4]["hash"] != frames[3]["hash"]);

    const auto plain = nlohmann::json::parse(
        run_rastile({"stats", file, "--format", "json", "--no-cache"}).out)["frames"];
    CHECK(plain[9]["cell_visits"] == 16);
    CHECK(plain[9]["hash"] == frames[9]["hash"]);
    const auto timed = nlohmann::json::parse(
        run_rastile({"bench", file, "--format", "json", "--simd", "scalar", "--threads", "3"}).out);
    CHECK(timed["hash"] == frames[9]["hash"]);
    CHECK(timed["simd"] == "scalar");
    CHECK(timed["threads"] == 3);
    CHECK_THAT(run_rastile({"stats", file, "--format", "csv"}).out,
               Catch::StartsWith("frame,cell_visits,") && Catch::Contains("\n4,1,"));
    CHECK_THAT(run_rastile({"stats", file}).out, Catch::Contains("first frame 16, edit 1"));
}

TEST_CASE_METHOD(FilmFolder,
                 "stats tours a bare map, and a SIMD level that is lacking cannot run") {
    CHECK_THAT(run_rastile({"stats", "town.tmx"}, path()).out,
               Catch::Contains("240 frames of 480 x 270"));
    const auto levels =
        nlohmann::json::parse(run_rastile({"info", "--format", "json"}).out)["simd"];
    CHECK(levels[0] == "scalar");
    const Outcome lacking = run_rastile(
        {"stats", "town.tmx", "--simd", levels.back() == "neon" ? "sse2" : "neon"}, path());
    CHECK(lacking.status == 2);
    CHECK_THAT(lacking.err, Catch::Contains("unsupported-simd"));
}
