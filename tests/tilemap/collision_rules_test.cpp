#include <rastile/tilemap/collision_rules.hpp>
#include <rastile/tilemap/map.hpp>

#include <set>

#include "support/tiled_folder.hpp"
#include "tilemap/cell_shape.hpp"

namespace rastile::test {
namespace {

/// The policies of a map whose tileset has these elements.
TilePolicies policies_with(const std::string& elements, const CollisionRules& rules = {},
                           const std::string& map_body = {},
                           const std::string& orientation = "orthogonal") {
    const TiledFolder folder;
    folder.write("tiles.tsx", TiledFolder::tsx_with(elements));
    const std::string text = tmx_with(map_body + csv_layer("1,2,3,4"));
    const Map map = load_map(folder.write("map.tmx", with_change(text, "orthogonal", orientation)));
    return layer_policies(map, map.layers.at(0), rules);
}

std::string shaped_tile(const std::string& object) {
    return "<tile id='0'><objectgroup>" + object + "</objectgroup></tile>";
}

/// Tile 1's solid pixels, row by row.
std::string solid_pixels(const TilePolicies& policies) {
    const auto listed = policies.by_tile.find(1);
    const CellShape shape(listed != policies.by_tile.end() ? listed->second : policies.others, 1,
                          Tilemap({}, {0, 0, 1, 1}, {.cell = {4, 4}}));
    std::string rows = "..../..../..../....";
    for (const Rect part : shape.parts) {
        for (int y = part.y; y < part.bottom(); ++y) {
            rows.replace(y * 5 + part.x, part.width, part.width, '#');
        }
    }
    return rows;
}

}  // namespace

TEST_CASE("a collision shape that is thinner than a pixel is one pixel thick") {
    const auto [object, expected] = GENERATE(table<std::string, std::string>(
        {{"<object y='1'><polyline points='0,0 4,0'/></object>", "..../####/..../...."},
         {"<object y='1' width='4' height='0.3'/>", "..../####/..../...."},
         {"<object x='1' height='3'/>", ".#../.#../.#../...."},
         {"<object x='3' width='0.2' height='4'><ellipse/></object>", "..#./..#./..#./..#."},
         {"<object><polyline points='0,4 2,2 4,0'/></object>", "...#/..#./.#../#..."},
         {"<object x='1' y='2' width='0.2' height='0.2'/>", "..../..../.#../...."},
         {"<object x='1' y='2'/><object x='2'><point/></object>", "..../..../..../...."}}));
    CHECK(solid_pixels(policies_with(shaped_tile(object))) == expected);
}

TEST_CASE("polylines are closed, and fill a solid layer's cell, unless the map asks for lines") {
    const std::string lines = one_property("collision_lines", "bool", "true");
    const std::string valley = shaped_tile("<object><polyline points='0,0 2,2 4,0'/></object>");
    CHECK(solid_pixels(policies_with(valley)) == "####/.##./..../....");
    CHECK(solid_pixels(policies_with(valley, {}, lines)) == "#..#/.##./..../....");

    const std::string floor = shaped_tile("<object y='1'><polyline points='0,0 4,0'/></object>");
    CHECK(solid_pixels(policies_with(floor, {.solid = {"ground"}})) == "####/####/####/####");
    CHECK(solid_pixels(policies_with(floor, {.solid = {"ground"}}, lines)) ==
          "..../####/..../....");
}

TEST_CASE("shapes on a tileset's isometric grid are projected, as in the collision editor") {
    const std::string elements = "<grid orientation='isometric' width='4' height='2'/>" +
                                 shaped_tile("<object width='2' height='2'/>");
    CHECK(policies_with(elements, {}, {}, "isometric").by_tile.at(1).shape ==
          std::vector<Polygon>{{{2, 2}, {4, 3}, {2, 4}, {0, 3}}});
}

TEST_CASE("merged tiles share a region if they are of one class") {
    const std::string classes =
        "<tile id='0' type='water'/><tile id='1' type='water'/><tile id='2' type='lava'/>";
    const TilePolicies layer = policies_with(classes, {.trigger = {"ground"}, .merge = {"ground"}});
    CHECK(layer.by_tile.at(1).region == layer.by_tile.at(2).region);
    CHECK(std::set<int>{0, layer.others.region, layer.by_tile.at(1).region,
                        layer.by_tile.at(3).region}
              .size() == 4);

    const TilePolicies water = policies_with(classes, {.trigger = {"ground"}, .merge = {"water"}});
    CHECK(water.others.region == 0);
    CHECK(water.by_tile.size() == 2);
    CHECK(water.by_tile.at(2).region != 0);
}

}  // namespace rastile::test
