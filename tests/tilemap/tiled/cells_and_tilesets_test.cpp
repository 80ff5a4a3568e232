#include <fmt/core.h>

#include "core/file.hpp"
#include "tilemap/tiled/loading.hpp"

namespace rastile::test::tiled_maps {
namespace {

/// Where a tile's top-left pixel is in `tiles.png`, and its size.
Rect source_of(const Sheet& sheet, std::uint32_t index) {
    const Sprite sprite = sheet.sprite(index);
    const Color corner = unpremultiply(sprite.view().at(0, 0));
    return Rect::at({corner.r, corner.g}, sprite.size());
}

}  // namespace

TEST_CASE("Tiled: every encoding of layer data gives the same cells") {
    const Folder folder;
    const Cells wanted{1, 0, 0x80000002, 0xF0000006};
    const std::string bytes("\1\0\0\0\0\0\0\0\2\0\0\x80\6\0\0\xF0", 16);
    CHECK(folder.cells(tmx_with(csv_layer("\n1,0,\n2147483650,4026531846\n"))) == wanted);
    CHECK(folder.cells(tmx_with(R"(<layer><data><tile gid="1"/><tile/><tile gid="2147483650"/>
                                   <tile gid="4026531846"/></data></layer>)")) == wanted);
    CHECK(folder.cells(tmj_with(
              R"({"type": "tilelayer", "data": [1, 0, 2147483650, 4026531846]})")) == wanted);
    for (const char* const compression : {"", "gzip", "zlib", "zstd"}) {
        CAPTURE(compression);
        const auto json = [&](const std::string& data) {
            return tmj_with(fmt::format(
                R"({{"type": "tilelayer", "encoding": "base64", "compression": "{}", "data": "{}"}})",
                compression, in_base64(packed(data, compression))));
        };
        CHECK(folder.cells(tmx_with(base64_layer(packed(bytes, compression), compression))) ==
              wanted);
        CHECK(folder.cells(json(bytes)) == wanted);
        for (const std::string& wrong : {bytes.substr(4), bytes.substr(1), bytes + bytes}) {
            CHECK(folder.problems(json(wrong)) == "!wrong-cell-count@map.tmx:3");
        }
    }
    for (const char* const cells : {"", "1,2,3", "1,2,3,4,5"}) {
        CHECK(folder.problems(tmx_with(csv_layer(cells))) == (std::string_view(cells).empty()
                                                                  ? "wrong-cell-count@map.tmx:3"
                                                                  : "!wrong-cell-count@map.tmx:3"));
    }
}

TEST_CASE("Tiled: flag bits alone make an empty cell") {
    const Map map = Folder().load(tmx_with(csv_layer("2147483648,268435456,4026531840,0")));
    CHECK(map.layers[0].tiles->used_bounds().empty());
}

TEST_CASE("Tiled: a gid belongs to the tileset with the greatest firstgid not above it") {
    const Folder folder;
    folder.write("pieces.tsj",
                 R"({"type": "tileset", "name": "pieces", "tilewidth": 4, "tilecount": 2,
        "tiles": [{"id": 7, "image": "tiles.png", "x": 3, "y": 2, "width": 5, "height": 6},
                  {"id": 2, "image": "tiles.png"}]})");
    const std::string tilesets = R"(<tileset firstgid="50" source="pieces.tsj"/>
                                    <tileset firstgid="20" source="tiles.tsx"/>)";
    const Map map = folder.load(tmx_with(tilesets + csv_layer("6,20,52,57")));
    CHECK(map.find_tileset(6)->first_id == 1);
    CHECK(map.find_tileset(20 | tile_flip_vertical)->first_id == 20);
    const Sheet& pieces = *map.find_tile(57).sheet;
    CHECK(source_of(pieces, 2) == Rect{0, 0, 12, 8});
    CHECK(source_of(pieces, 7) == Rect{3, 2, 5, 6});
    for (const char* const gap : {"7", "19", "53", "58"}) {
        CHECK(folder.problems(tmx_with(tilesets + csv_layer("1,1,1," + std::string(gap)))) ==
              "!unknown-tile@map.tmx:4");
    }
}

TEST_CASE("Tiled: the real image is cut, and its margin counts once") {
    const Folder folder;
    const auto sheet = folder
                           .tileset(R"(<tileset tilewidth="3" tileheight="3" margin="1" spacing="1"
        tilecount="1" columns="1"><image source="tiles.png" width="4" height="4"/></tileset>)")
                           .sheet;
    CHECK(sheet->index_end() == 6);
    CHECK(source_of(*sheet, 5) == Rect{9, 5, 3, 3});
    CHECK(folder.problems(tmx_with(csv_layer("6,6,6,6"))) ==
          "stale-size@tiles.tsx:2 stale-size@tiles.tsx:2");
}

TEST_CASE("Tiled: an image that has grown into the next tileset's gids is reported") {
    const Folder folder;
    folder.write("tiles.tsx", Folder::tsx_with("", R"(tilecount="3")"));
    const std::string map =
        tmx_with(R"(<tileset firstgid="4" source="tiles.tsx"/>)" + csv_layer("3,4,0,0"));
    CHECK(folder.problems(map) == "stale-size@tiles.tsx:1 gid-overlap@map.tmx:3");
    CHECK(folder.load(map).find_tile(4).index == 0);
}

TEST_CASE("Tiled: each path is relative to the file that it is written in") {
    const Folder folder;
    folder.write("sets/deep/set.json",
                 R"({"tilewidth": 4, "tileheight": 4, "image": "../../tiles.png"})");
    folder.write(
        "kit/a.tx",
        R"(<template><tileset firstgid="1" source="../sets/deep/set.json"/><object gid="1">)" +
            one_property("art", "file", "b.txt") + "</object></template>");
    const std::string text =
        with_change(tmx_with(object_layer(R"(<object template="../kit/a.tx"/>)")), "tiles.tsx",
                    "../sets/deep/set.json");
    const Map map = load_map(folder.write("maps/a.tmx", text));
    CHECK(map.layers[0].objects[0].properties.get_string("art") == folder / "kit/b.txt");
    CHECK(map.dependencies ==
          std::vector{folder / "sets/deep/set.json", folder / "tiles.png", folder / "kit/a.tx"});
}

TEST_CASE("Tiled: the automapping tileset is built in, not missing") {
    const std::string map =
        tmx_with(R"(<tileset firstgid="9" source=":/automap-tiles.tsx"/>)" + csv_layer("9,13,0,1"));
    CHECK(Folder().problems(map) == "built-in-tileset@map.tmx:3");
}

TEST_CASE("Tiled: a colour key may lack its hash, and a colour has its alpha first") {
    const Folder folder;
    for (
        const std::string& text :
        {with_change(Folder::tsx_with(""), "<image", R"(<image trans="010009")"),
         with_change(Folder::tsx_with(""), "<image", R"(<image trans="#010009")"),
         std::string(
             R"({"tilewidth": 4, "tileheight": 4, "image": "tiles.png", "transparentcolor": "#010009"})")}) {
        const Sprite sprite = folder.tileset(text).sheet->sprite(0);
        CHECK(sprite.view().at(0, 0) == Folder::pixel(0, 0));
        CHECK(sprite.view().at(1, 0) == 0);
    }
    CHECK(folder.load(tmx_with("", R"(backgroundcolor="#80102030")")).background ==
          Color{0x10, 0x20, 0x30, 0x80});
    CHECK(folder.load(tmx_with("", R"(backgroundcolor="#102030")")).background ==
          Color{0x10, 0x20, 0x30, 255});
    CHECK(folder.problems(tmx_with(csv_layer("1,1,1,1", R"(tintcolor="123456")"))) ==
          "bad-color@map.tmx:3");
}

TEST_CASE("Tiled: the format's version can be a number or a string, and a newer one is a warning") {
    const Folder folder;
    for (const char* const version : {"1", "1.4", R"("1.6")", R"("1.12")"}) {
        CHECK(folder.problems(tmj_with("", R"("version": )" + std::string(version))).empty());
    }
    CHECK(folder.problems(tmx_with("", R"(version="1.13")")) == "newer-format@map.tmx:1");
    CHECK(folder.problems(tmx_with("<sticker/>")) == "unknown-element@map.tmx:3");
}

TEST_CASE("Tiled: chunks have any size and signed places, whatever the map's size") {
    const Folder folder;
    const std::string xml = tmx_with(R"(<layer><data encoding="csv">
        <chunk x="-33" y="-1" width="3" height="1">1,2,3</chunk>
        <chunk x="500" y="40" width="1" height="2">4,5</chunk></data></layer>
        <layer><data encoding="csv"/></layer>)",
                                     R"(infinite="1")");
    const std::string json =
        tmj_with(R"({"type": "tilelayer", "startx": -48, "starty": -16, "chunks": [
        {"x": -33, "y": -1, "width": 3, "height": 1, "data": [1, 2, 3]},
        {"x": 500, "y": 40, "width": 1, "height": 2, "data": [4, 5]}]},
        {"type": "tilelayer", "chunks": []})",
                 R"("infinite": true)");
    for (const std::string& text : {xml, json}) {
        const Map map = folder.load(text);
        const Tilemap& tiles = *map.layers[0].tiles;
        CHECK(tiles.copy_tiles({-34, -1, 5, 1}).tiles == Cells{0, 1, 2, 3, 0});
        CHECK(tiles.get({500, 41}) == 5);
        CHECK(tiles.used_bounds() == Rect::from_edges(-33, -1, 501, 42));
        CHECK(map.layers[1].tiles->used_bounds().empty());
    }
}

TEST_CASE("Tiled: a tileset's offset, fit, class and animations are read") {
    const Folder folder;
    const Tileset tileset = folder.tileset(
        Folder::tsx_with(R"(<tileoffset x="2" y="-3"/>
        <tile id="1" class="new"/><tile id="2" type="old"/>
        <tile id="3"><animation><frame tileid="5" duration="40"/><frame tileid="0" duration="0"/></animation>
          <objectgroup><object x="1" y="2" width="3" height="1"/></objectgroup></tile>)",
                         R"(class="ground" tilerendersize="grid" fillmode="preserve-aspect-fit")"));
    CHECK(tileset.class_name == "ground");
    CHECK(tileset.sheet->offset() == Point{2, -3});
    CHECK(tileset.sheet->fit() == TileFit::contain);
    CHECK(tileset.tiles.at(1).class_name == "new");
    CHECK(tileset.tiles.at(2).class_name == "old");
    CHECK(tileset.tiles.at(3).shapes.at(0).size == Vec2{3, 1});
    const auto frames = tileset.sheet->animation(3);
    REQUIRE(frames.size() == 2);
    CHECK((frames[0].index == 5 && frames[0].duration_ms == 40 && frames[1].duration_ms == 0));
    CHECK(folder.tileset(Folder::tsx_with("", R"(tilerendersize="grid")")).sheet->fit() ==
          TileFit::stretch);
    CHECK(folder.tileset(Folder::tsx_with("", R"(fillmode="preserve-aspect-fit")")).sheet->fit() ==
          TileFit::natural);
}

TEST_CASE("Tiled: JSON from before 1.2 keys its tiles and properties by name") {
    const Tileset tileset =
        Folder().tileset(R"({"tilewidth": 4, "tileheight": 4, "image": "tiles.png",
        "properties": {"speed": 2}, "propertytypes": {"speed": "float"},
        "tiles": {"4": {"type": "lava", "animation": [{"tileid": 1, "duration": 9}]}},
        "tileproperties": {"4": {"heat": "#ff0000"}}, "tilepropertytypes": {"4": {"heat": "color"}}})");
    CHECK(find_property(tileset.properties, "speed")->kind == PropertyKind::number);
    CHECK(tileset.tiles.at(4).class_name == "lava");
    CHECK(tileset.tiles.at(4).properties.get_color("heat") == Color{255, 0, 0, 255});
    CHECK(tileset.sheet->animation(4).size() == 1);
}

TEST_CASE("Tiled: images can be embedded in tilesets, tiles and image layers") {
    const Folder folder;
    const std::string data = in_base64(read_file(folder / "tiles.png"));
    const std::string image =
        R"(<image format="png"><data encoding="base64">)" + data + "</data></image>";
    std::filesystem::remove(folder / "tiles.png");
    folder.write("tiles.tsx", R"(<tileset tilewidth="4" tileheight="4">)" + image + "</tileset>");
    const Map map =
        folder.load(tmx_with(R"(<tileset firstgid="9"><tile id="0">)" + image +
                             "</tile></tileset><imagelayer>" + image + "</imagelayer>"));
    CHECK(source_of(*map.tilesets[0].sheet, 4) == Rect{4, 4, 4, 4});
    CHECK(source_of(*map.tilesets[1].sheet, 0) == Rect{0, 0, 12, 8});
    CHECK(map.layers[0].image.size() == Size{12, 8});
    const std::string address =
        R"({"type": "imagelayer", "image": "data:image/png;base64,)" + data + "\"}";
    CHECK(folder.load(tmj_with(address)).layers[0].image.size() == Size{12, 8});
    CHECK(folder.problems(tmx_with("<imagelayer><image><data>AAAA</data></image></imagelayer>")) ==
          "!bad-image@map.tmx:3");
}

}  // namespace rastile::test::tiled_maps
