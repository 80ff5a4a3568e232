#include <rastile/tilemap/validate.hpp>

#include "support/support.hpp"

namespace rastile::test {
namespace {

/// Two maps of 2 × 2 cells, side by side in a world. Only the western one has objects.
class TwoRooms {
public:
    TwoRooms() {
        folder_.write_png("tile.png", Image({16, 16}, 0xFF404040));
        folder_.write("rooms.world", R"({"type": "world", "maps": [
            {"fileName": "west.tmx", "x": 0, "y": 0}, {"fileName": "east.tmx", "x": 32, "y": 0}]})");
        room("west", "0,0,1,1");
        room("east", "0,0,1,1");
    }

    void room(const std::string& name, const std::string& cells, const std::string& objects = "",
              const std::string& orientation = "orthogonal") {
        folder_.write(name + ".tmx", "\n<map orientation='" + orientation +
                                         R"(' width="2" height="2" tilewidth="16" tileheight="16">
 <tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="1" columns="1">
  <image source="tile.png" width="16" height="16"/></tileset>
 <layer name="walls" width="2" height="2"><data encoding="csv">)" +
                                         cells + R"(</data></layer>
 <objectgroup name="things">)" + objects +
                                         "</objectgroup></map>");
    }

    /// The codes and messages found under these keys of `collision`.
    std::string check(const std::string& keys, const std::string& solid = "walls") {
        folder_.write("rastile-rules.json", R"({"version": 1, "collision": {"solid": [")" + solid +
                                                "\"], " + keys + "}}");
        std::string found;
        for (const Diagnostic& one :
             validate(std::array{folder_ / "rooms.world"}, {}).diagnostics) {
            found += one.code + ": " + one.message + '\n';
        }
        return found;
    }

private:
    TempDir folder_;
};

}  // namespace

TEST_CASE("an object must not stand in a solid cell, but can stand on one") {
    TwoRooms rooms;
    const auto placed = [&](const std::string& attributes) {
        rooms.room("west", "0,0,1,1", R"(<object id="1" type="start" )" + attributes + "/>");
        return rooms.check(R"("keep_clear": ["start"])");
    };
    const std::string in_solid =
        "object-in-solid: the object stands in the solid cell (1, 1) of \"walls\"\n";
    CHECK(placed(R"(x="16" y="0" width="16" height="16")").empty());
    CHECK(placed(R"(x="16" y="1" width="16" height="16")") == in_solid);
    CHECK(placed(R"(x="16" y="16" gid="1")").empty());
    CHECK(placed(R"(x="20" y="16")").empty());
    CHECK(placed(R"(x="20" y="17")") == in_solid);
    CHECK(rooms.check(R"("keep_clear": ["coin"])").empty());
    CHECK_THAT(rooms.check(R"("keep_clear": ["start"])", "wals"),
               Catch::StartsWith("unknown-layer"));
}

TEST_CASE("a door must not lead into a solid cell") {
    TwoRooms rooms;
    rooms.room("west", "0,0,1,1", R"(<object id="1" type="door" x="4" y="4"><properties>
        <property name="to" value="east.tmx"/><property name="at" value="mat"/>
        <property name="column" type="int" value="1"/><property name="row" type="int" value="0"/>
        </properties></object>)");
    const std::string by_object = R"("doors": [{"class": "door", "map": "to", "object": "at"}])";
    const std::string by_cell =
        R"("doors": [{"class": "door", "map": "to", "x": "column", "y": "row"}])";
    const std::string mat = R"(<object id="1" name="mat" x="8" y="8"/>)";
    rooms.room("east", "1,0,1,1", mat);
    CHECK_THAT(rooms.check(by_object), Catch::StartsWith("door-into-solid"));
    CHECK(rooms.check(by_cell).empty());
    rooms.room("east", "0,1,1,1", mat);
    CHECK(rooms.check(by_object).empty());
    CHECK_THAT(rooms.check(by_cell), Catch::Contains("cell (1, 0) of \"walls\" in \"east\""));
}

TEST_CASE("on an isometric map, an object is judged by the ground that it covers") {
    TwoRooms rooms;
    const auto placed = [&](const std::string& attributes) {
        rooms.room("west", "1,1,1,0", R"(<object id="1" type="start" )" + attributes + "/>",
                   "isometric");
        return rooms.check(R"("keep_clear": ["start"])");
    };
    CHECK(placed(R"(x="16" y="16" width="16" height="16")").empty());
    CHECK(placed(R"(x="32" y="32" width="16" height="48" gid="1")").empty());
    CHECK(placed(R"(x="16" y="24")").empty());
    CHECK_THAT(placed(R"(x="8" y="16" width="16" height="16")"), Catch::Contains("cell (0, 1)"));
    CHECK_THAT(placed(R"(x="32" y="16" gid="1")"), Catch::Contains("cell (1, 0)"));
    CHECK_THAT(placed(R"(x="8" y="8")"), Catch::Contains("cell (0, 0)"));
    CHECK_THAT(rooms.check(R"("matching_edges": true)"), Catch::Contains("unsupported-projection"));
}

TEST_CASE("the solid edges of neighbouring maps should line up") {
    TwoRooms rooms;
    CHECK(rooms.check(R"("matching_edges": true)").empty());
    rooms.room("east", "0,1,0,1");
    CHECK(rooms.check(R"("matching_edges": true)") ==
          "edge-mismatch: for 16 pixels from (32, 16) in the world, the edge of \"west\" is solid "
          "and that of \"east\" is open\n");
    CHECK(rooms.check(R"("matching_edges": false)").empty());
}

}  // namespace rastile::test
