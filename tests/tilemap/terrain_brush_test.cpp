#include <rastile/tilemap/terrain_brush.hpp>

#include "tiled/loading.hpp"

namespace rastile::test::terrain_brushes {
namespace {

/// Every combination of two terrains at the places of a type. Bit n of a tile's index is set if the
/// nth of those places has `second`.
WangSet complete_set(WangType type, std::uint8_t first = 1, std::uint8_t second = 2) {
    WangSet set{"ground", type, {{"grass"}, {"sand"}, {"water"}}};
    const std::uint32_t places = type == WangType::mixed ? 8 : 4;
    for (std::uint32_t index = 0; index < 1U << places; ++index) {
        WangId& terrains = set.tiles.emplace_back(WangTile{index}).terrains;
        for (std::uint32_t bit = 0; bit < places; ++bit) {
            const std::uint32_t place = places == 8 ? bit : 2 * bit + (type == WangType::corner);
            terrains[place] = (index >> bit & 1) != 0 ? second : first;
        }
    }
    return set;
}

Tilemap blank_map(Size size, const Projection& projection = {{4, 4}}) {
    const auto sheet =
        std::make_shared<Sheet>(std::make_shared<Image>(Size{16, 16}), SheetGrid{{1, 1}});
    return {{{sheet}}, Rect::at({}, size), projection};
}

int all_grass(Point) {
    return 1;
}

/// Where a place is, in pixels from its cell's centre.
Vec2 place_offset(std::size_t place, const Projection& projection) {
    constexpr std::array<Vec2, 8> square{
        {{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}};
    const auto [x, y] = square[place];
    if (projection.orientation == Orientation::orthogonal) return {x * 8, y * 4};
    return {(x - y) * 4, (x + y) * 2};
}

std::vector<WangId> terrains_listed(const WangSet& set) {
    std::vector<WangId> all;
    for (const WangTile& tile : set.tiles) all.push_back(tile.terrains);
    return all;
}

}  // namespace

TEST_CASE("painting a cell gives its neighbours the transitions") {
    const TerrainBrush brush(complete_set(WangType::corner));
    Tilemap map = blank_map({5, 3});
    brush.fill(map, map.bounds(), all_grass);
    const TerrainEdit edit = brush.paint(map, {1, 1}, brush.terrain("sand"));
    // An id is 1 more than the sum of the sandy corners: 1, 2, 4 and 8, clockwise from top right.
    CHECK(map.copy_tiles().tiles ==
          std::vector<Tile>{3, 7, 5, 1, 1, 4, 16, 13, 1, 1, 2, 10, 9, 1, 1});
    CHECK(edit.cells_visited == 9);
    CHECK(edit.cells_changed == 9);
    CHECK(brush.paint(map, {1, 1}, 2).cells_changed == 0);
    CHECK(brush.paint(map, {3, 0}, WangPlace::bottom_right, 2).cells_changed == 4);
    CHECK(map.copy_tiles({3, 0, 2, 2}).tiles == std::vector<Tile>{3, 5, 2, 9});
}

TEST_CASE("painted tiles agree wherever they touch on screen, and only neighbours change") {
    const auto type = GENERATE(WangType::corner, WangType::edge, WangType::mixed);
    const int layout = GENERATE(range(0, 6));
    CAPTURE(type, layout);
    const Projection projection{
        .cell = {16, 8},
        .orientation = static_cast<Orientation>(std::min(layout, 2)),
        .stagger_axis = layout % 2 == 0 ? StaggerAxis::x : StaggerAxis::y,
        .stagger_index = layout < 4 ? StaggerIndex::odd : StaggerIndex::even};
    WangSet set = complete_set(type);
    set.transforms = {true, true, layout == 0};
    const TerrainBrush brush(set, 1, {.seed = 7});
    Tilemap map = blank_map({6, 6}, projection);
    Random random(layout);
    brush.fill(map, map.bounds(), [&](Point) { return random.one_in(5) ? 2 : 1; });
    for (int stroke = 0; stroke < 8; ++stroke) {
        const Point cell{random.between(0, 5), random.between(0, 5)};
        const TileGrid before = map.copy_tiles();
        CHECK(brush.paint(map, cell, 1 + stroke % 2).cells_unmatched == 0);
        const Neighbours near = projection.neighbours(cell, Adjacency::edges_and_corners);
        std::map<std::pair<double, double>, std::uint8_t> seen;
        int faults = 0;
        for (int i = 0; i < 36; ++i) {
            const Point other{i % 6, i / 6};
            if (other != cell && std::ranges::count(near, other) == 0)
                faults += map.get(other) != before.at(other);
            // Follows the picture: where the flips carry each place of the tile as it was drawn.
            const Flip flip = tile_flip(map.get(other));
            for (std::size_t place = 0; place < 8; ++place) {
                const std::uint8_t terrain = set.tiles[tile_id(map.get(other)) - 1].terrains[place];
                if (terrain == 0) continue;
                Vec2 at = place_offset(place, projection);
                if (has(flip, Flip::diagonal)) at = {at.y * 2, at.x / 2};
                if (has(flip, Flip::horizontal)) at.x = -at.x;
                if (has(flip, Flip::vertical)) at.y = -at.y;
                at += projection.cell_centre(other);
                faults += seen.try_emplace({at.x, at.y}, terrain).first->second != terrain;
                faults += other == cell && terrain != 1 + stroke % 2;
            }
        }
        CHECK(faults == 0);
    }
}

TEST_CASE("where two terrains meet, the order decides which takes the border") {
    const auto row = [](std::vector<int> order) {
        Tilemap map = blank_map({4, 1});
        TerrainBrush(complete_set(WangType::corner), 1, {.order = std::move(order)})
            .fill(map, {-9, -9, 99, 99}, [](Point cell) { return cell.x < 2 ? 1 : 2; });
        return map.copy_tiles().tiles;
    };
    CHECK(row({}) == std::vector<Tile>{1, 4, 16, 16});
    CHECK(row({2, 1}) == std::vector<Tile>{1, 1, 4, 16});
}

TEST_CASE("a terrain with open edges is painted on nothing, and erased") {
    const TerrainBrush brush(complete_set(WangType::edge, 0, 1));
    Tilemap map = Tilemap::infinite({blank_map({1, 1}).sheets()[0]}, {{4, 4}});
    CHECK(brush.paint(map, {-5000, 70}, 1).cells_visited == 5);
    CHECK(map.copy_tiles().tiles == std::vector<Tile>{0, 5, 0, 3, 16, 9, 0, 2, 0});
    CHECK(brush.terrains_at(map, {-5000, 69}) == WangId{0, 0, 0, 0, 1, 0, 0, 0});
    brush.paint(map, {-5000, 70}, 0);
    CHECK(map.used_bounds().empty());
}

TEST_CASE("tiles are picked by probability, from the seed and the cell alone") {
    constexpr WangId grass{0, 1, 0, 1, 0, 1, 0, 1};
    const WangSet set{
        "ground", WangType::corner, {{"grass"}}, {{0, grass, 3}, {1, grass}, {2, grass, 0}}};
    const auto filled = [&](int side, std::uint64_t seed) {
        Tilemap map = blank_map({side, side});
        TerrainBrush(set, 1, {.seed = seed}).fill(map, map.bounds(), all_grass);
        return map;
    };
    const Tilemap large = filled(40, 1);
    const std::vector<Tile> tiles = large.copy_tiles().tiles;
    // 400 are expected, with a standard deviation of 17.
    CHECK(std::abs(std::ranges::count(tiles, 2) - 400) < 60);
    CHECK(std::ranges::count(tiles, 3) == 0);
    CHECK(filled(8, 1).copy_tiles() == large.copy_tiles({0, 0, 8, 8}));
    CHECK(filled(8, 2).copy_tiles() != large.copy_tiles({0, 0, 8, 8}));
}

TEST_CASE("allowed transforms stand in for missing tiles, and else the closest does") {
    WangSet set = complete_set(WangType::corner);
    set.tiles = {set.tiles[0], set.tiles[1], set.tiles[3], set.tiles[15]};
    const auto unmatched = [&](WangTransforms transforms) {
        set.transforms = transforms;
        const TerrainBrush brush(set);
        Tilemap map = blank_map({5, 5});
        brush.fill(map, map.bounds(), all_grass);
        const int count = brush.paint(map, {2, 2}, 2).cells_unmatched;
        if (transforms.prefer_untransformed) CHECK(map.get({1, 2}) == 4);
        CHECK(std::ranges::count(map.copy_tiles().tiles, no_tile) == 0);
        return count;
    };
    CHECK(unmatched({}) == 6);
    CHECK(unmatched({.flip_horizontally = true}) == 4);
    CHECK(unmatched({.flip_horizontally = true, .flip_vertically = true}) == 2);
    CHECK(unmatched({.rotate = true}) == 0);
    CHECK(unmatched({true, true, true, true}) == 0);
}

TEST_CASE("a brush refuses what it cannot paint") {
    WangSet set = complete_set(WangType::corner);
    const TerrainBrush brush(set);
    Tilemap map = blank_map({3, 3});
    CHECK(error_code([&] { return brush.terrain("lava"); }) == "unknown-terrain");
    CHECK(error_code([&] { brush.paint(map, {1, 1}, 4); }) == "unknown-terrain");
    CHECK(error_code([&] { brush.paint(map, {3, 1}, 1); }) == "outside-map");
    CHECK(error_code([&] { brush.paint(map, {1, 1}, WangPlace::top, 1); }) == "bad-argument");
    CHECK(error_code([&] { TerrainBrush(set, 250).paint(map, {1, 1}, 1); }) == "unknown-tile");
    CHECK(error_code([&] { return TerrainBrush(Map{}); }) == "unknown-terrain");
    CHECK(map.used_bounds().empty());
    set.terrains.resize(1);
    CHECK(error_code([&] { return TerrainBrush(set); }) == "bad-wang-set");
}

TEST_CASE("Wang sets are read from both syntaxes") {
    const tiled_maps::Folder folder;
    const std::string text = GENERATE(
        TiledFolder::tsx_with(R"(<transformations hflip="1" preferuntransformed="1"/>
<tile id="2" probability="0.5"/>
<wangsets><wangset name="paths" type="edge"><wangcolor name="dirt" color="#ff0000"/>
<wangcolor name="road" color="#00ff00" probability="0.25"/>
<wangtile tileid="2" wangid="1,0,2,0,0,0,1,0"/><wangtile tileid="9" wangid="1,0,1,0,1,0,1,0"/>
</wangset></wangsets>)"),
        R"({"name": "t", "image": "tiles.png", "tilewidth": 4, "tileheight": 4, "type": "tileset",
"transformations": {"hflip": true, "preferuntransformed": true},
"tiles": [{"id": 2, "probability": 0.5}],
"wangsets": [{"name": "paths", "type": "edge", "colors": [{"name": "dirt", "color": "#ff0000"},
{"name": "road", "color": "#00ff00", "probability": 0.25}],
"wangtiles": [{"tileid": 2, "wangid": [1, 0, 2, 0, 0, 0, 1, 0]}]}]})");
    folder.write("tiles.tsx", text);
    const TerrainBrush brush(folder.load(tmx_with("")), "paths");
    const WangSet& set = brush.wang_set();
    CHECK(set.type == WangType::edge);
    CHECK(brush.terrain("road") == 2);
    CHECK(set.terrains[1].probability == 0.25);
    CHECK(terrains_listed(set) == std::vector{WangId{1, 0, 2, 0, 0, 0, 1, 0}});
    CHECK(set.tiles[0].index == 2);
    CHECK(set.tiles[0].probability == 0.5);
    CHECK((set.transforms.flip_horizontally && set.transforms.prefer_untransformed));
    CHECK_FALSE((set.transforms.flip_vertically || set.transforms.rotate));
}

// The expected values are what Tiled 1.8.2 exports for this tileset.
TEST_CASE("terrains and Wang sets from before Tiled 1.5 are converted") {
    const std::vector<WangSet> sets = tiled_maps::Folder()
                                          .tileset(TiledFolder::tsx_with(R"(
<terraintypes><terrain name="a" tile="0"/><terrain name="b" tile="0"/></terraintypes>
<tile id="1" terrain="0,1,,0"/>
<wangsets><wangset name="both"><wangedgecolor name="e"/><wangedgecolor name="f"/>
<wangcornercolor name="c"/><wangcornercolor name="d"/><wangtile tileid="0" wangid="0x20001112"/>
</wangset><wangset name="corners"><wangcornercolor name="c"/><wangcornercolor name="d"/>
<wangtile tileid="3" wangid="0x10201020"/></wangset></wangsets>)"))
                                          .wang_sets;
    REQUIRE(sets.size() == 3);
    CHECK(sets[0].name == "Terrains");
    CHECK(sets[0].type == WangType::corner);
    CHECK(terrains_listed(sets[0]) == std::vector{WangId{0, 2, 0, 1, 0, 0, 0, 1}});
    CHECK(sets[1].type == WangType::mixed);
    CHECK(terrains_listed(sets[1]) == std::vector{WangId{2, 3, 1, 3, 0, 0, 0, 4}});
    CHECK(sets[2].type == WangType::corner);
    CHECK(terrains_listed(sets[2]) == std::vector{WangId{0, 2, 0, 1, 0, 2, 0, 1}});
}

TEST_CASE("a faulty Wang tile is a warning, and the map still loads") {
    const tiled_maps::Folder folder;
    const std::string id = GENERATE("1,0,2,0,0,0,1,0", "1,0,1", "0xZ", "", "a,b,c,d,e,f,g,h");
    folder.write(
        "tiles.tsx",
        TiledFolder::tsx_with(R"(<wangsets><wangset><wangcolor/><wangtile tileid="0" wangid=")" +
                              id + R"("/></wangset></wangsets>)"));
    CHECK(folder.problems(tmx_with(csv_layer("1,1,1,1"))) == "bad-wang-set@tiles.tsx:3");
}

}  // namespace rastile::test::terrain_brushes
