#include <rastile/raster/painter.hpp>
#include <rastile/runtime/game/level.hpp>
#include <rastile/runtime/map_picture.hpp>

#include "runtime/game/game_support.hpp"
#include "runtime/ruled_project.hpp"

namespace rastile::test::ldtk_rules {
namespace {

using Json = RuledProject::Json;

std::string tiles_by(std::string_view rows, std::initializer_list<std::string> rules) {
    RuledProject project(rows);
    for (const std::string& rule : rules) project.add_rule(rule);
    return project.tiles();
}

std::string grid_of(Size size, const std::function<char()>& value) {
    std::string rows;
    for (int y = 0; y < size.height; ++y) {
        if (y > 0) rows += '/';
        for (int x = 0; x < size.width; ++x) rows += value();
    }
    return rows;
}

std::string all_walls(Size size) {
    return grid_of(size, [] { return '1'; });
}

Image picture_of(const Map& map, std::int64_t time_ms = 0) {
    return MapPicture(World{.maps = {map}}, {.time_ms = time_ms}).image();
}

/// The level as it should look, with these tiles at these pixels.
Image painted(const RuledProject& project, std::initializer_list<std::pair<int, Point>> tiles) {
    Image image({project.size.width * project.cell, project.size.height * project.cell});
    for (const auto& [id, at] : tiles) {
        const Rect source =
            Rect::at(Point{id % 4, id / 4} * project.tile, {project.tile, project.tile});
        Painter(image).draw(Sprite(Image(project.atlas.view().cropped(source))), at);
    }
    return image;
}

void add_random_rule(RuledProject& project, Random& random) {
    constexpr std::array codes{1, -1, 2, 3, -3, 2000, -2000, 1000001, -1000001};
    const int side = 1 + 2 * random.between(0, 2);
    std::vector<int> pattern(static_cast<std::size_t>(side) * side);
    for (int count = random.between(1, 3); count > 0; --count)
        pattern[random.between(0, side * side - 1)] = codes[random.between(0, 8)];
    Json& rule = project.add_rule();
    rule.update({{"size", side},
                 {"pattern", pattern},
                 {"breakOnMatch", random.one_in(3)},
                 {"flipX", random.one_in(2)},
                 {"flipY", random.one_in(2)},
                 {"chance", random.one_in(2) ? 0.3 : 1},
                 {"alpha", random.one_in(3) ? 0.5 : 1},
                 {"xModulo", random.between(1, 2)},
                 {"perlinActive", random.one_in(4)},
                 {"perlinSeed", 5},
                 {"tileMode", random.one_in(3) ? "Stamp" : "Single"},
                 {"pivotX", random.between(0, 2) * 0.5}});
    rule["tileRectsIds"] = {{random.between(0, 15)}, {random.between(0, 15), 15}};
    if (random.one_in(2)) rule["outOfBoundsValue"] = random.between(0, 3);
    if (random.one_in(3)) {
        rule.update({{"tileXOffset", random.between(-5, 5)},
                     {"tileRandomYMin", -3},
                     {"tileRandomYMax", random.between(0, 5)}});
    }
}

}  // namespace

TEST_CASE("an LDtk pattern asks for a value, a group or anything, or for its absence") {
    const auto [code, expected] = GENERATE(table<int, std::string>({{1, ".1..."},
                                                                    {-1, "1.111"},
                                                                    {2000, ".11.."},
                                                                    {-2000, "1..11"},
                                                                    {1000, "...1."},
                                                                    {1000001, ".111."},
                                                                    {-1000001, "1...1"},
                                                                    {7, "....."},
                                                                    {0, "11111"}}));
    // The layer does not define 7, so it counts as empty.
    CHECK(tiles_by(".1237", {R"("pattern": [)" + std::to_string(code) + ']'}) == expected);
}

TEST_CASE("an LDtk pattern is mirrored, and so are its tiles") {
    const std::string corner = R"("size": 3, "pattern": [1,0,0, 0,0,0, 0,0,0],)";
    const std::string both = R"("flipX": true, "flipY": true)";
    CHECK(tiles_by(".../.1./...", {corner + R"("flipX": false)"}) == ".../.../..1");
    CHECK(tiles_by(".../.1./...", {corner + R"("flipX": true)"}) == ".../.../1x.1");
    CHECK(tiles_by(".../.1./...", {corner + R"("flipY": true)"}) == "..1y/.../..1");
    CHECK(tiles_by(".../.1./...", {corner + both}) == "1xy.1y/.../1x.1");
    CHECK(tiles_by("1.1/.../1.1", {corner + both}) == ".../.1./...");
    CHECK(tiles_by("1.1/.../1.1", {corner + both + R"(, "breakOnMatch": false)"}) ==
          ".../.(11x1y1xy)./...");
    CHECK(tiles_by("1", {both + R"(, "breakOnMatch": false)"}) == "1");
}

TEST_CASE("beyond the level an LDtk pattern sees its out-of-bounds value, or fails") {
    const std::string no_wall_left = R"("size": 3, "pattern": [0,0,0, -1,0,0, 0,0,0])";
    CHECK(tiles_by("1..", {no_wall_left}) == "..1");
    CHECK(tiles_by("1..", {no_wall_left + R"(, "outOfBoundsValue": 0)"}) == "1.1");
    CHECK(tiles_by("1..", {no_wall_left + R"(, "outOfBoundsValue": 1)"}) == "..1");

    // Since 1.5, the editor needs the value in the same square of 10 × 10 cells too.
    RuledProject project("..........1.");
    project.add_rule(R"("size": 3, "pattern": [0,0,0, 1,0,0, 0,0,0], "outOfBoundsValue": 1)");
    Map map = project.map();
    CHECK(RuledProject::tiles_of(map) == "...........1");
    map.set_int_grid("Land", {8, 0}, 1);
    CHECK(RuledProject::tiles_of(map) == "1........1.1");
    project.json["jsonVersion"] = "1.4.1";
    CHECK(project.tiles() == "1..........1");
}

TEST_CASE("an earlier LDtk rule is in front, and hides later ones if it breaks or is opaque") {
    const std::string under = R"("tileRectsIds": [[2]])";
    const std::string goes_on = R"("breakOnMatch": false)";
    CHECK(tiles_by("1", {R"("tileRectsIds": [[15]])", under}) == "f");
    CHECK(tiles_by("1", {R"("tileRectsIds": [[]])", under}) == ".");
    CHECK(tiles_by("1", {R"("tileRectsIds": [])", under}) == "2");
    CHECK(tiles_by("1", {R"("active": false)", under}) == "2");
    CHECK(tiles_by("1", {goes_on + R"(, "tileRectsIds": [[15]])", under}) == "(2f)");
    CHECK(tiles_by("1", {goes_on, under}) == "1");
    CHECK(tiles_by("1", {goes_on + R"(, "alpha": 0.5)", under}) == "(21)");
    CHECK(tiles_by("1.", {goes_on + R"(, "tileXOffset": 1)", under}) == "21");

    RuledProject project("1");
    project.add_rule(goes_on);
    project.add_rule(under);
    project.tileset()["cachedPixelData"]["opaqueTiles"] = "1011111111111111";
    CHECK(project.tiles() == "(21)");
}

TEST_CASE("an LDtk rule keeps to its modulo and checker") {
    const std::string walls = all_walls({6, 3});
    CHECK(tiles_by(walls, {R"("xModulo": 3, "xOffset": 2, "yModulo": 2)"}) ==
          "..1..1/....../..1..1");
    CHECK(tiles_by(walls, {R"("xModulo": 3, "xOffset": 1, "checker": "Horizontal")"}) ==
          "1..1../..1..1/1..1..");
    CHECK(tiles_by(walls, {R"("xModulo": 2, "yModulo": 2, "checker": "Vertical")"}) ==
          "1...1./..1.../1...1.");
}

// The expected values are from the editor's formula, run by Node.js.
TEST_CASE("LDtk's chance, choice of tiles and random offsets round as JavaScript does") {
    const std::string walls = all_walls({12, 2});
    CHECK(tiles_by(walls, {R"("chance": 0.4)"}) == "1....111.11./.1........11");
    CHECK(tiles_by(walls, {R"("tileRectsIds": [[1], [2], [3], [4], [5]])"}) ==
          "451121451131/553245122351");
    CHECK(tiles_by(walls, {R"("tileIds": [1, 2, 3, 4, 5])"}) == "451121451131/553245122351");

    RuledProject mirrored("..3");
    mirrored.add_rule(R"("size": 3, "pattern": [0,0,0, 3,0,0, 0,0,0], "flipX": true,
                         "tileIds": [1, 2, 3, 4, 5])");
    CHECK(mirrored.tiles() == ".1x.");
    mirrored.json["jsonVersion"] = "1.2.5";
    CHECK(mirrored.tiles() == ".5x.");

    CHECK(tiles_by("......../......../......../.....1..",
                   {R"("tileXOffset": 1, "tileRandomXMin": -2, "tileRandomXMax": 2,
                       "tileRandomYMin": -3, "tileRandomYMax": 2)"}) ==
          "......../......1./......../........");
}

// The signs are those of the editor's own noise.
TEST_CASE("an LDtk rule with Perlin noise applies where the noise is not negative") {
    const auto [seed, cell, scale, octaves, applies] =
        GENERATE(table<int, Point, double, int, bool>({{8888888, {3, 5}, 0.2, 2, false},
                                                       {100, {0, 0}, 0.2, 2, true},
                                                       {100, {1, 0}, 0.2, 2, false},
                                                       {5000000, {17, 33}, 0.1, 3, false},
                                                       {42, {250, 4}, 0.05, 1, false},
                                                       {1234, {1, 7}, 0.2, 2, true},
                                                       {1234, {4, 7}, 0.2, 2, true},
                                                       {1234, {10, 7}, 0.2, 2, true},
                                                       {1234, {13, 7}, 0.2, 2, true}}));
    RuledProject project(all_walls({cell.x + 1, cell.y + 1}));
    project.layer()["seed"] = 40;
    project.add_rule().update({{"perlinActive", true},
                               {"perlinSeed", seed - 40},
                               {"perlinScale", scale},
                               {"perlinOctaves", octaves}});
    CHECK((project.tiles().back() == '1') == applies);
}

TEST_CASE("an LDtk stamp lies about its pivot, and is mirrored about its cell") {
    const std::string stamp = R"("tileMode": "Stamp", "tileRectsIds": [[1, 2, 5, 6]])";
    CHECK(tiles_by(".../.1./...", {stamp}) == ".../.12/.56");
    CHECK(tiles_by(".../.1./...", {stamp + R"(, "pivotX": 1, "pivotY": 1)"}) == "12./56./...");
    CHECK(tiles_by("..1/...", {R"("tileMode": "Stamp", "tileIds": [1, 2, 5, 6])"}) == "..1/..5");
    CHECK(tiles_by("..3/...", {stamp + R"(, "size": 3, "pattern": [0,0,0, 3,0,0, 0,0,0],
                                          "flipX": true)"}) == "2x1x./6x5x.");

    RuledProject project(".1.", 5);
    project.add_rule(R"("tileMode": "Stamp", "tileRectsIds": [[1, 2]], "pivotX": 0.5)");
    // Half a cell is 2.5 pixels, which the editor rounds toward zero.
    CHECK(difference(picture_of(project.map()), painted(project, {{1, {3, 0}}, {2, {7, 0}}}))
              .empty());
}

TEST_CASE("a level chooses its optional groups of LDtk rules, and its biomes") {
    RuledProject project("1");
    project.add_rule();
    project.group()["isOptional"] = true;
    CHECK(project.tiles() == ".");
    project.layer()["optionalRules"] = {50};
    CHECK(project.tiles() == "1");

    project.definition()["biomeFieldUid"] = 9;
    project.group()["requiredBiomeValues"] = Json::array({"Snow", "Night"});
    const auto tiles_in_biomes = [&](const char* value, int mode) {
        project.group()["biomeRequirementMode"] = mode;
        project.level()["fieldInstances"][0] = {
            {"__identifier", "biome"},
            {"__type", value[0] == '[' ? "Array<String>" : "String"},
            {"defUid", 9},
            {"__value", Json::parse(value)}};
        return project.tiles();
    };
    CHECK(tiles_in_biomes(R"("Snow")", 0) == "1");
    CHECK(tiles_in_biomes(R"("Sand")", 0) == ".");
    CHECK(tiles_in_biomes("null", 0) == ".");
    CHECK(tiles_in_biomes(R"(["Snow", "Sand"])", 1) == ".");
    CHECK(tiles_in_biomes(R"(["Night", null, "Snow"])", 1) == "1");
}

TEST_CASE("an LDtk auto layer reads another layer, and yields to a tile layer") {
    RuledProject project("11.");
    project.add_rule();
    Json shade{{"uid", 5}, {"autoSourceLayerDefUid", 1}, {"autoTilesKilledByOtherLayerUid", 6}};
    shade["autoRuleGroups"] = project.definition()["autoRuleGroups"];
    shade["autoRuleGroups"][0]["rules"][0]["tileRectsIds"][0][0] = 7;
    project.add_layer("Shade", "AutoLayer", shade);
    project.add_layer("Props", "Tiles", {{"uid", 6}})["gridTiles"] =
        Json::parse(R"([{"px": [1, 0], "src": [0, 0]}])");
    Map map = project.map();
    CHECK(RuledProject::tiles_of(map, "Shade") == "7..");
    CHECK(map.set_int_grid("Land", {2, 0}, 1).cells_changed == 2);
    CHECK(RuledProject::tiles_of(map, "Shade") == "7.7");
    CHECK(RuledProject::tiles_of(map) == "111");

    project.json["defs"]["layers"][1]["autoSourceLayerDefUid"] = 6;
    CHECK(error_code([&] { return project.map(); }) == "unsupported-rule");
}

TEST_CASE("validate reports stale LDtk tiles on request, and loading keeps them by default") {
    RuledProject project("1.");
    project.add_rule();
    project.layer()["autoLayerTiles"] = Json::parse(R"([{"px": [0, 0], "src": [1, 0]}])");
    CHECK(project.findings().empty());
    project.layer()["intGridCsv"] = {0, 1};
    CHECK(project.findings() == "stale-tiles ");
    CHECK(project.findings(false).empty());
    CHECK(RuledProject::tiles_of(load_map(project.save())) == "1.");
    CHECK(project.tiles() == ".1");
}

TEST_CASE("an LDtk rule that cannot be run is an error, unless nothing asks for it") {
    const auto [settings, code] = GENERATE(table<std::string, std::string>({
        {R"("rotate": true)", "unsupported-rule"},
        {R"("size": 2, "pattern": [1, 1, 1, 1])", "unsupported-rule"},
        {R"("size": 2000000001)", "unsupported-rule"},
        {R"("tileXOffset": 16000000)", "unsupported-rule"},
        {R"("tileRandomXMin": 1)", "unsupported-rule"},
        {R"("tileMode": "Stamp", "tileRectsIds": [[0, 3]], "pivotX": 999)", "unsupported-rule"},
        {R"("size": 3)", "bad-value"},
        {R"("flipX": 1)", "wrong-type"},
        {R"("pattern": [-2147483648])", "bad-value"},
        {R"("xModulo": 0)", "bad-value"},
        {R"("checker": "Diagonal")", "bad-value"},
        {R"("perlinActive": true, "perlinSeed": 1, "perlinOctaves": 2000000000)", "bad-value"},
        {R"("perlinActive": true)", "missing-key"},
    }));
    CAPTURE(settings);
    RuledProject project("1");
    project.add_rule(settings);
    project.layer()["autoLayerTiles"] = Json::parse(R"([{"px": [0, 0], "src": [2, 0]}])");
    CHECK(error_code([&] { return project.map(); }) == code);
    CHECK(project.findings() == code + ' ');
    CHECK(project.findings(false).empty());
    Diagnostics told;
    CHECK(RuledProject::tiles_of(project.map({.warnings = &told, .keep_going = true})) == "2");
    CHECK(has_errors(told));
    project.group()["active"] = false;
    CHECK(project.tiles() == ".");
}

TEST_CASE("LDtk rules need a seed to be random, and report a tile that is not there") {
    RuledProject project("1");
    project.layer().erase("seed");
    project.add_rule(R"("rotate": false, "tileRectsIds": [[1, 4000000000]])");
    Diagnostics told;
    CHECK(RuledProject::tiles_of(project.map({.warnings = &told})) == "1");
    REQUIRE(told.size() == 1);
    CHECK(told[0].code == "unknown-tile");
    project.add_rule(R"("chance": 0.5)");
    CHECK(error_code([&] { return project.map(); }) == "missing-key");
}

TEST_CASE("the limits bound the work of LDtk rules, and the tiles that they make") {
    RuledProject project(grid_of({20, 20}, [] { return '.'; }));
    for (int i = 0; i < 40; ++i) project.add_rule(R"("breakOnMatch": false, "alpha": 0.5)");
    CHECK(error_code([&] { return project.map({.limits = {.cells = 1000}}); }) == "limit-exceeded");

    Map map = project.map({.limits = {.expanded_bytes = 200'000}});
    const std::vector<std::uint32_t> walls(400, 1);
    CHECK(error_code([&] { map.set_int_grid("Land", {0, 0, 20, 20}, walls); }) == "limit-exceeded");
    CHECK(map.layers[0].int_grid->tiles->used_bounds().empty());
    CHECK(map.layers[0].tiles->used_bounds().empty());
}

TEST_CASE("an IntGrid edit is checked, and does not reach a clone") {
    RuledProject project("..");
    project.add_rule(R"("alpha": 0.5)");
    Map map = project.map();
    CHECK(error_code([&] { map.set_int_grid("Lnad", {0, 0}, 1); }) == "unknown-layer");
    CHECK(error_code([&] { map.set_int_grid("Land", {2, 0}, 1); }) == "outside-map");
    CHECK(error_code([&] { map.set_int_grid("Land", {0, 0}, 4); }) == "unknown-tile");
    CHECK(error_code([&] { map.set_int_grid("Land", {0, 0, 2, 1}, {}); }) == "ragged-rows");
    CHECK(error_code([&] {
              load_map(project.save()).set_int_grid("Land", {0, 0}, 1);
          }) == "bad-argument");
    CHECK(error_code([&] {
              map.layers[0].tiles->add_sheet({map.tilesets[0].sheet, 16});
          }) == "bad-argument");

    Map other = map.clone();
    CHECK(map.set_int_grid("Land", {0, 0}, 1).added_tileset);
    CHECK(other.set_int_grid("Land", {1, 0}, 1).added_tileset);
    CHECK(RuledProject::tiles_of(map) == "(1).");
    CHECK(RuledProject::tiles_of(other) == ".(1)");
    CHECK(map.layers[0].int_grid->cells.tiles == std::vector<Tile>{1, 0});
    CHECK_FALSE(map.set_int_grid("Land", {1, 0}, 1).added_tileset);
    CHECK(map.set_int_grid("Land", {1, 0}, 1).cells_visited == 0);
}

TEST_CASE("an IntGrid edit costs the cells near it, whatever the level's size") {
    const int side = GENERATE(16, 96);
    RuledProject project(grid_of({side, side}, [] { return '.'; }), 4);
    project.add_rule(R"("size": 3, "pattern": [0,1,0, 0,0,0, 0,0,0], "tileRectsIds": [[15]],
                        "breakOnMatch": false)");
    project.add_rule(R"("pattern": [-1])");
    Map map = project.map();
    Scene scene;
    place_map(scene, map);
    Renderer renderer;
    renderer.draw(scene, Size{64, 64});

    const IntGridEdit edit = map.set_int_grid("Land", {7, 7}, 1);
    CHECK(edit.cells_visited == 9);
    CHECK(edit.cells_changed == 2);
    CHECK(edit.added_tileset);
    const FrameStats stats = renderer.draw(scene, Size{64, 64});
    CHECK(stats.cell_visits.total() == 2);
    CHECK(stats.pixels_written < 64 * 64 / 8);
}

TEST_CASE("IntGrid edits give what running all the rules afresh gives") {
    const int seed = GENERATE(range(0, 16));
    CAPTURE(seed);
    Random random(seed);
    const Size size = seed % 2 == 0 ? Size{23, 6} : Size{6, 23};
    const auto sparse = [&] {
        return random.one_in(seed % 4 < 2 ? 3 : 40) ? "123"[random.between(0, 2)] : '.';
    };
    RuledProject project(grid_of(size, sparse), 3, seed % 5 == 4 ? 5 : 3);
    project.definition()["tilePivotY"] = seed % 3 * 0.5;
    if (seed % 3 == 1) project.layer()["__pxTotalOffsetX"] = 4;
    for (int count = 0; count < 4; ++count) add_random_rule(project, random);
    Map map = project.map();
    Scene scene;
    place_map(scene, map);
    Renderer renderer;
    renderer.draw(scene, map.pixel_size);
    for (int edit = 0; edit < 12; ++edit) {
        const Rect area{random.between(0, size.width - 2), random.between(0, size.height - 2),
                        random.between(1, 2), random.between(1, 2)};
        std::vector<std::uint32_t> values;
        for (int i = 0; i < area.area(); ++i) {
            values.push_back(random.between(0, 3));
            const Point cell = area.origin() + Point{i % area.width, i / area.width};
            project.layer()["intGridCsv"][cell.y * size.width + cell.x] = values.back();
        }
        map.set_int_grid("Land", area, values);
        renderer.draw(scene, map.pixel_size);
        if (edit % 6 != 5) continue;
        const Map afresh = project.map();
        CHECK(RuledProject::tiles_of(map) == RuledProject::tiles_of(afresh));
        Scene plain;
        place_map(plain, afresh);
        Renderer reference({.cache = false});
        reference.draw(plain, map.pixel_size);
        CHECK(difference(renderer.frame(), reference.frame()).empty());
    }
}

TEST_CASE("a level's collision and front tiles follow an IntGrid edit") {
    RuledProject project("...", 4);
    project.tileset()["enumTags"] = Json::parse(
        R"([{"enumValueId": "solid", "tileIds": [7]}, {"enumValueId": "in_front", "tileIds": [7]}])");
    project.add_layer("Trees", "AutoLayer", Json::parse(R"({"uid": 5, "autoSourceLayerDefUid": 1,
        "autoRuleGroups": [{"uid": 51, "rules": [
            {"uid": 60, "size": 1, "pattern": [3], "tileRectsIds": [[2, 7]]}]}]})"));
    project.save();
    Game game{{.size = {12, 4}, .assets = project.folder.path()}};
    game.assets.load_options.rerun_rules = true;
    Scripted& stage = start_scripted(game);
    Level level(stage, "game.ldtk", {.placement = {.front_z = 9}});
    stage.scene.add(Actor{.sprite = Sprite(Image({12, 4}, premultiply(pure_red))), .z = 5});
    const auto walls = [&] { return stage.world.query_box({0, 0}, {12, 4}).size(); };
    game.step();
    CHECK(walls() == 0);

    level.set_int_grid("Land", {0, 0}, 1);
    CHECK(walls() == 1);
    level.set_int_grid("Land", {2, 0}, 3);
    CHECK(walls() == 2);
    game.step();
    CHECK(color_at(game, 4, 0) == pure_red);
    CHECK(game.frame().at(8, 0) == project.atlas.at(12, 4));
    level.set_int_grid("Land", {0, 0, 3, 1}, std::array<std::uint32_t, 3>{0, 0, 3});
    CHECK(walls() == 1);
    CHECK(RuledProject::tiles_of(game.assets.world("game.ldtk")->maps[0], "Trees") == "...");
}

TEST_CASE("custom data animates an LDtk tile, alone, stacked or off the grid") {
    RuledProject project("12.3.", 4);
    project.tileset()["customData"] = Json::parse(R"json([
        {"tileId": 1, "data": "{\"note\": \"rastile.animate( 1:30, 2, 3 : 60 )\"}"},
        {"tileId": 4, "data": "rastile.animate(8, 9)"},
        {"tileId": 5, "data": "animate(8, 9)"}])json");
    project.add_rule();
    project.add_rule(
        R"("pattern": [2], "tileRectsIds": [[1]], "tileXOffset": 2, "breakOnMatch": false)");
    project.add_rule(R"("pattern": [2], "tileRectsIds": [[4]])");
    project.add_rule(R"("pattern": [3], "tileRectsIds": [[5]])");
    Map map = project.map();
    map.set_int_grid("Land", {4, 0}, 2);
    for (int time_ms = 1; time_ms < 1300; time_ms += 29) {
        CAPTURE(time_ms);
        const int quick = std::min(1 + (time_ms - 1) % 120 / 30, 3);
        const int slow = 8 + (time_ms - 1) % 200 / 100;
        const Image expected = painted(project, {{quick, {0, 0}},
                                                 {slow, {4, 0}},
                                                 {quick, {6, 0}},
                                                 {5, {12, 0}},
                                                 {slow, {16, 0}},
                                                 {quick, {18, 0}}});
        CHECK(difference(picture_of(map, time_ms), expected).empty());
    }
}

TEST_CASE("an LDtk tile is animated in a layer that parallax scales") {
    RuledProject project("1", 2);
    project.tileset()["customData"][0] = {{"tileId", 1}, {"data", "rastile.animate(2, 3)"}};
    project.definition().update({{"parallaxFactorX", 0.01}, {"parallaxFactorY", 0.01}});
    project.add_rule();
    Scene scene;
    const PlacedMap placed = place_map(scene, project.map());
    scene.edit(placed.layers[0].tiles).parallax = {};
    scene.set_time_ms(150);
    Renderer renderer;
    renderer.draw(scene, Size{2, 2});
    CHECK(difference(renderer.frame(), painted(project, {{3, {0, 0}}})).empty());
}

TEST_CASE("a faulty LDtk animation is reported, and its tile stays still") {
    const std::string frames =
        GENERATE("", "()", "(1", "(1,)", "(1:0)", "(1:-5)", "(-1)", "(16)", "(99999999999)", "(a)");
    RuledProject project("1");
    project.tileset()["customData"][0] = {{"tileId", 1}, {"data", "rastile.animate" + frames}};
    CHECK(project.findings(false) == "bad-animation ");
    CHECK(load_map(project.save()).tilesets[0].sheet->animation(1).empty());
}

}  // namespace rastile::test::ldtk_rules
