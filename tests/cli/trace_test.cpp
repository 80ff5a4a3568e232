#include <rastile/raster/image_file.hpp>

#include <nlohmann/json.hpp>

#include "support/support.hpp"

namespace rastile::test {
namespace {

/// A row of five cells: water in the second, and a wall in the last.
void write_corridor(const TempDir& folder, const std::string& map_keys, const std::string& events,
                    const std::string& orientation = "orthogonal") {
    folder.write_png("tile.png", Image({16, 16}, 0xFF404040));
    folder.write("corridor.tmx", R"(<map orientation=")" + orientation + R"("
 width="5" height="1" tilewidth="16" tileheight="16">
 <tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="1" columns="1">
  <image source="tile.png" width="16" height="16"/></tileset>
 <layer name="water" width="5" height="1"><data encoding="csv">0,1,0,0,0</data></layer>
 <layer name="walls" width="5" height="1"><data encoding="csv">0,0,0,0,1</data></layer>
</map>)");
    folder.write("walk.json", R"({"version": 1, "size": [80, 16], "frames": 8,
 "maps": [{"file": "corridor.tmx")" +
                                  map_keys + R"(}],
 "actors": [{"name": "he\"ro", "image": "tile.png", "velocity": [12.5, 0], "collider": [2, 4, 12, 12]},
            {"name": "ghost", "image": "tile.png", "velocity": [12.5, 0], "visible": false}],
 "events": [)" + events + "]}");
}

/// For each frame, the first actor's x and its contacts.
std::vector<std::string> corridor_trace(const std::string& map_keys, const std::string& events) {
    const TempDir folder;
    write_corridor(folder, map_keys, events);
    const Outcome outcome =
        run_rastile({"stats", "walk.json", "--trace", "--format", "json"}, folder.path());
    REQUIRE(outcome.err.empty());
    std::vector<std::string> lines;
    const auto trace = nlohmann::json::parse(outcome.out);
    for (const auto& frame : trace.at("frames")) {
        std::string line = frame.at("actors").at(0).at("position").at(0).dump();
        for (const auto& contact : frame.at("tile_contacts")) {
            CHECK(contact.at("actor") == "he\"ro");
            line += ' ' + contact.at("phase").get<std::string>() + ' ' +
                    contact.at("layer").get<std::string>() + contact.at("cell").dump();
        }
        lines.push_back(line);
    }
    return lines;
}

const std::string corridor_rules = R"(, "solid": ["walls"], "trigger": ["water"])";

}  // namespace

TEST_CASE("a trace gives each frame's positions and contacts") {
    CHECK(corridor_trace(corridor_rules, "") ==
          std::vector<std::string>{"0", "12.5 enter water[1,0]", "25 stay water[1,0]",
                                   "37.5 exit water[1,0]", "50", "50 enter walls[4,0]",
                                   "50 stay walls[4,0]", "50 stay walls[4,0]"});
    CHECK(corridor_trace("", "").back() == "87.5");
}

TEST_CASE("a scene's events reach its collision world in the same frame") {
    const auto at = [](int frame, const std::string& event) {
        return corridor_trace(corridor_rules, R"({"frame": 6, )" + event + "}").at(frame);
    };
    CHECK(at(6, R"("layer": "walls", "set": [4, 0], "tile": 0)") == "62.5 exit walls[4,0]");
    CHECK(at(6, R"("actor": "he\"ro", "remove": true)") == "75 exit walls[4,0]");
    CHECK(at(6, R"("actor": "he\"ro", "position": [33, 0])") == "33 exit walls[4,0]");
    CHECK(at(7, R"("actor": "he\"ro", "position": [33, 0])") == "45.5");
    CHECK(at(7, R"("actor": "he\"ro", "velocity": [-1, 0])") == "49 exit walls[4,0]");
}

TEST_CASE("a scene's wrong collision keys are reported with their line") {
    const auto [keys, orientation, expected] =
        GENERATE(table<std::string, std::string, std::string>(
            {{R"(, "solid": ["wals"])", "orthogonal", "did you mean \"walls\""},
             {R"(, "solid": "walls")", "orthogonal", "wrong-type"},
             {R"(, "solid": ["wals"])", "isometric", "did you mean \"walls\""}}));
    const TempDir folder;
    write_corridor(folder, keys, "", orientation);
    const Outcome outcome = run_rastile({"stats", "walk.json"}, folder.path());
    CHECK(outcome.status == 1);
    CHECK_THAT(outcome.err, Catch::Contains("walk.json:2") && Catch::Contains(expected));
}

TEST_CASE("in a scene, an isometric map collides only if a key asks for it") {
    const TempDir folder;
    folder.write_png("tile.png", Image({32, 16}, 0xFF404040));
    folder.write(
        "yard.tmx",
        R"(<map orientation="isometric" width="2" height="2" tilewidth="32" tileheight="16">
 <tileset firstgid="1" name="t" tilewidth="32" tileheight="16"><image source="tile.png"/></tileset>
 <layer name="walls" width="2" height="2"><properties><property name="collision" value="solid"/>
  </properties><data encoding="csv">0,1,1,1</data></layer></map>)");
    const auto last_place = [&](const std::string& keys) {
        folder.write("walk.json", R"({"version": 1, "size": [64, 32], "frames": 31,
 "actors": [{"image": "tile.png", "position": [36, 0], "velocity": [0, 1], "collider": [-2, -2, 4, 2], "name": "a"}],
 "maps": [{"file": "yard.tmx")" + keys +
                                      "}]}");
        const Outcome outcome =
            run_rastile({"stats", "walk.json", "--trace", "--format=json"}, folder.path());
        return nlohmann::json::parse(outcome.out)
            .at("frames")
            .back()
            .at("actors")
            .at(0)
            .at("position");
    };
    CHECK(last_place("") == nlohmann::json{36, 30});
    // It slides down the slanted wall, into the corner at (32, 16).
    CHECK(last_place(R"(, "solid": ["walls"])") == nlohmann::json{32, 15});
    CHECK(last_place(R"(, "map_collision": true)") == nlohmann::json{32, 15});
}

TEST_CASE("render draws collision over a map and over a scene") {
    const TempDir folder;
    write_corridor(folder, corridor_rules, "");
    const auto rendered = [&](std::vector<std::string> arguments) {
        arguments.insert(arguments.begin(), {"render", "-o", "out.png"});
        REQUIRE(run_rastile(arguments, folder.path()).status == 0);
        return load_image(folder / "out.png");
    };
    CHECK(rendered({"corridor.tmx", "--solid", "walls"}).at(64, 8) == 0xFFFF3048);
    const Image scene = rendered({"walk.json", "--show-collision", "--frame", "4"});
    CHECK(scene.at(16, 8) == 0xFF30A0FF);
    CHECK(scene.at(52, 8) == 0xFF40FF60);
}

}  // namespace rastile::test
