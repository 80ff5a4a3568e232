#include <rastile/raster/painter.hpp>
#include <rastile/runtime/map_picture.hpp>
#include <rastile/tilemap/validate.hpp>

#include <nlohmann/json.hpp>

#include "support/support.hpp"

namespace rastile::test {
namespace {

using LdtkJson = nlohmann::json;
using Codes = std::vector<std::string>;

/// A level of 3 × 2 cells of 4 pixels with one empty tile layer, over a tileset of noise.
struct LdtkProject {
    LdtkProject() { folder.write_png("tiles.png", atlas); }

    LdtkJson& level() { return json["levels"][0]; }
    LdtkJson& layer() { return level()["layerInstances"][0]; }
    LdtkJson& layer_definition() { return json["defs"]["layers"][0]; }
    LdtkJson& tileset() { return json["defs"]["tilesets"][0]; }

    void add_tile(Point at, Point source, int flip = 0, double alpha = 1) {
        layer()["gridTiles"].push_back(
            {{"px", {at.x, at.y}}, {"src", {source.x, source.y}}, {"f", flip}, {"a", alpha}});
    }

    LdtkJson& add_entity(const char* more = "{}") {
        layer()["__type"] = "Entities";
        LdtkJson entity = LdtkJson::parse(R"({"__identifier": "Door", "iid": "door", "defUid": 3,
            "px": [4, 4], "width": 4, "height": 4, "__pivot": [0, 0]})");
        entity.update(LdtkJson::parse(more));
        return layer()["entityInstances"].emplace_back(entity);
    }

    std::filesystem::path save() { return folder.write("game.ldtk", json.dump(1)); }
    Map map() { return load_map(save()); }
    Image picture(const MapContent& content = {}) {
        return MapPicture(save(), {.content = content}).image();
    }
    Image cut(Rect area) { return Image(atlas.view().cropped(area)); }

    Codes codes() {
        Codes found;
        const std::array paths{save()};
        for (const Diagnostic& diagnostic : validate(paths).diagnostics)
            found.push_back(diagnostic.code);
        return found;
    }

    TempDir folder;
    Random random{5};
    Image atlas = random_image(random, {12, 8}, Alphas::any);
    LdtkJson json = LdtkJson::parse(R"({
        "jsonVersion": "1.5.3", "worldLayout": "Free",
        "defs": {
            "layers": [{"uid": 1, "intGridValues": [{"value": 7, "identifier": "water", "color": "#0000FF"},
                                                    {"value": 1, "identifier": "wall", "color": "#FF0000"}]}],
            "tilesets": [{"uid": 2, "identifier": "Tiles", "relPath": "tiles.png", "pxWid": 12, "pxHei": 8, "tileGridSize": 4}],
            "entities": [{"uid": 3, "tilesetId": 2}],
            "enums": [{"identifier": "Item", "values": [{"id": "Key"}]}]},
        "levels": [{"identifier": "One", "iid": "one", "worldX": 0, "worldY": 0, "pxWid": 12, "pxHei": 8,
            "layerInstances": [{"__identifier": "Ground", "__type": "Tiles", "layerDefUid": 1, "__gridSize": 4,
                                "__cWid": 3, "__cHei": 2, "__tilesetDefUid": 2, "gridTiles": []}]}]})");
};

Image part_of(const Image& image, Rect area) {
    return Image(image.view().cropped(area));
}

}  // namespace

TEST_CASE("LDtk tiles are drawn in file order, on the grid or off it, and clipped to the level") {
    const int seed = GENERATE(range(0, 40));
    Random random(seed);
    LdtkProject project;
    const int cell = seed % 2 == 0 ? 4 : random.between(1, 7);
    const Point offset =
        seed % 3 == 0 ? Point{} : Point{random.between(-5, 5), random.between(-5, 5)};
    const Size size{random.between(9, 23), random.between(9, 23)};
    project.level().update({{"pxWid", size.width}, {"pxHei", size.height}});
    project.layer().update({{"__gridSize", cell},
                            {"__pxTotalOffsetX", offset.x},
                            {"__pxTotalOffsetY", offset.y},
                            {"pxOffsetX", offset.x},
                            {"pxOffsetY", offset.y}});
    Image expected(size);
    for (int count = random.between(5, 40); count > 0; --count) {
        const Point at = random.one_in(2)
                             ? Point{random.between(-6, 24), random.between(-6, 24)}
                             : Point{random.between(-1, 5), random.between(-1, 5)} * cell;
        const Point source = Point{random.between(0, 2), random.between(0, 1)} * 4;
        const int flip = random.between(0, 3);
        const bool faint = random.one_in(4);
        project.add_tile(at, source, flip, faint ? 0.2 : 1);
        constexpr std::array flips{Flip::none, Flip::horizontal, Flip::vertical,
                                   Flip::horizontal | Flip::vertical};
        // The editor mirrors a tile about its cell, which moves one of another size.
        const Point mirrored = Point{flip & 1, flip >> 1} * (cell - 4);
        Painter(expected).draw(Sprite(project.cut(Rect::at(source, {4, 4}))),
                               at + offset + mirrored, flips[flip],
                               {.opacity = static_cast<std::uint8_t>(faint ? 51 : 255)});
    }
    CAPTURE(seed);
    CHECK(difference(project.picture(), expected).empty());
}

TEST_CASE("LDtk lists the top layer first, each with its own grid, opacity and visibility") {
    LdtkProject project;
    project.atlas = Image({12, 8}, 0xFFFFFFFF);
    project.folder.write_png("tiles.png", project.atlas);
    project.add_tile({0, 0}, {0, 0}, 0, 0.5);
    project.layer()["__opacity"] = 0.5;
    LdtkJson hidden = project.layer();
    hidden.update({{"__identifier", "Beneath"}, {"visible", false}, {"__gridSize", 2}});
    project.level()["layerInstances"].push_back(hidden);
    const Map map = project.map();
    CHECK(map.layers[0].name == "Beneath");
    CHECK(map.layers[0].tiles->projection().cell == Size{2, 2});
    CHECK(map.layers[1].tiles->projection().cell == Size{4, 4});
    CHECK(project.picture().at(0, 0) == 0x40404040);
}

TEST_CASE("an LDtk tile of another size than the grid is placed by the layer's pivot") {
    LdtkProject project;
    project.layer()["__gridSize"] = 8;
    project.layer_definition().update({{"tilePivotX", 0.5}, {"tilePivotY", 1}});
    project.add_tile({0, 0}, {4, 0});
    CHECK(part_of(project.picture(), {2, 4, 4, 4}) == project.cut({4, 0, 4, 4}));
}

TEST_CASE("LDtk counts a part of a column in its tile ids, which carry tags and custom data") {
    LdtkProject project;
    project.tileset().update(LdtkJson::parse(R"({"tileGridSize": 3, "padding": 1, "spacing": 0,
        "enumTags": [{"enumValueId": "Solid", "tileIds": [4]}], "customData": [{"tileId": 4, "data": "ice"}]})"));
    project.layer()["__gridSize"] = 3;
    project.add_tile({0, 0}, {1, 4});  // ceil(10 / 3) = 4 columns, so this is tile 4.
    project.add_tile({3, 0}, {10, 1});
    project.add_tile({6, 0}, {1, 4});
    project.add_tile({6, 0}, {4, 1});
    const Map map = project.map();
    const Tilemap& tiles = *map.layers[0].tiles;
    CHECK(tiles.get({0, 0}) == 1 + 4);
    CHECK(map.find_tile_info(1 + 4)->class_name == "Solid");
    CHECK(map.find_tile_info(1 + 4)->properties.get_string("customData") == "ice");
    CHECK(part_of(project.picture(), {3, 0, 2, 3}) == project.cut({10, 1, 2, 3}));

    const Tile stack = tiles.get({2, 0});
    CHECK(map.find_tile_info(stack)->properties.get_bool("Solid"));
    CHECK(map.find_tileset(stack)->stacks[map.find_tile(stack).index] == std::vector<Tile>{5, 2});
}

TEST_CASE("an LDtk layer uses its instance's tileset, and the editor's icons have no file") {
    LdtkProject project;
    project.json["defs"]["tilesets"].push_back(
        {{"uid", 9}, {"relPath", nullptr}, {"tileGridSize", 16}});
    project.layer_definition()["tilesetDefUid"] = 9;
    project.add_tile({0, 0}, {8, 4});
    CHECK(part_of(project.picture(), {0, 0, 4, 4}) == project.cut({8, 4, 4, 4}));
    CHECK(project.codes().empty());
    project.layer()["__tilesetDefUid"] = 9;
    CHECK(project.codes() == Codes{"no-tileset-image"});
}

TEST_CASE("an IntGrid has its values by number, and its saved auto tiles") {
    LdtkProject project;
    project.add_tile({8, 4}, {0, 0});
    project.layer().update({{"__type", "IntGrid"},
                            {"intGridCsv", {0, 1, 0, 7, 0, 0}},
                            {"autoLayerTiles", project.layer()["gridTiles"]}});
    CHECK(project.map().layers[0].int_grid->cells.at({0, 1}) == 7);
    CHECK(project.picture().at(0, 4) == 0);
    CHECK(part_of(project.picture(), {8, 4, 4, 4}) == project.cut({0, 0, 4, 4}));
    CHECK(project.picture({.int_grid = true}).at(0, 4) == 0xFF0000FF);
    CHECK(project.picture({.int_grid = true}).at(4, 0) == 0xFFFF0000);
    project.layer()["intGridCsv"][0] = 2;
    CHECK(project.codes() == Codes{"unknown-tile"});
    project.layer()["intGridCsv"].push_back(0);
    CHECK(project.codes() == Codes{"wrong-cell-count"});
}

TEST_CASE("an external LDtk level names its files from the project's folder") {
    LdtkProject project;
    project.level()["bgRelPath"] = "tiles.png";
    const auto file = project.folder.write("game/One.ldtkl", project.level().dump());
    project.level().update({{"layerInstances", nullptr}, {"externalRelPath", "game/One.ldtkl"}});
    const Map map = project.map();
    CHECK(map.file == file);
    CHECK(map.layers.size() == 1);
    CHECK(map.backdrop.image.size() == Size{12, 8});
    std::filesystem::remove(file);
    CHECK(project.codes() == Codes{"missing-file"});
}

TEST_CASE("LDtk levels lie as their world's layout says") {
    LdtkProject project;
    project.level().update({{"worldX", -1}, {"worldY", -1}});
    LdtkJson second = project.level();
    second.update(
        LdtkJson::parse(R"({"identifier": "Two", "iid": "two", "worldX": 40, "worldDepth": 1,
                                      "__neighbours": [{"levelIid": "one", "dir": "<"}]})"));
    project.json["levels"].push_back(second);
    const auto two = [&](const char* layout) {
        project.json["worldLayout"] = layout;
        return load_map(project.save(), {.level = "Two"});
    };
    CHECK(two("Free").position == Point{40, -1});
    CHECK(two("Free").neighbours.at(0).direction == "<");
    CHECK(two("LinearHorizontal").position == Point{12, 0});
    CHECK(two("LinearVertical").position == Point{0, 8});
    CHECK(error_code([&] { return load_map(project.save(), {.level = "Three"}); }) ==
          "unknown-level");

    const LdtkJson levels = std::exchange(project.json["levels"], LdtkJson::array());
    for (const char* name : {"Day", "Night"}) {
        project.json["worlds"].push_back(
            {{"identifier", name}, {"worldLayout", "LinearHorizontal"}, {"levels", levels}});
    }
    CHECK(load_world(project.save()).maps.size() == 4);
    CHECK(load_map(project.save(), {.level = "Night/Two"}).world_name == "Night");
    CHECK(load_world(project.save(), {.level = "Night"}).maps.size() == 2);
    CHECK(project.picture().size() == Size{24, 16});
}

TEST_CASE("an LDtk entity hangs from its pivot, and has typed fields") {
    LdtkProject project;
    project.add_entity(
        R"({"px": [6, 7], "width": 5, "__pivot": [0.5, 1], "__tags": ["solid"], "fieldInstances": [
        {"__identifier": "life", "__type": "Int", "__value": 3},
        {"__identifier": "speed", "__type": "Float", "__value": 2},
        {"__identifier": "note", "__type": "Multilines", "__value": null},
        {"__identifier": "tint", "__type": "Color", "__value": "#102030"},
        {"__identifier": "loot", "__type": "Array<LocalEnum.Item>", "__value": ["Key", null]},
        {"__identifier": "goal", "__type": "Point", "__value": {"cx": 2, "cy": 1}},
        {"__identifier": "art", "__type": "FilePath", "__value": "tiles.png"},
        {"__identifier": "to", "__type": "EntityRef", "__value": {"entityIid": "far"}}]})");
    CHECK(project.codes() == Codes{"dangling-reference"});
    LdtkJson other = project.level();
    other.update({{"identifier", "Two"}, {"iid", "two"}, {"worldX", 12}});
    other["layerInstances"][0]["entityInstances"][0]["iid"] = "far";
    project.json["levels"].push_back(other);
    CHECK(project.codes().empty());

    const World world = load_world(project.save());
    const MapObject& door = *world.maps[0].objects_of_class("Door").at(0);
    CHECK(door.box() == Rect{4, 3, 5, 4});
    CHECK(door.tags == std::vector<std::string>{"solid"});
    const Properties& fields = door.properties;
    CHECK(fields.get_int("life") == 3);
    CHECK(find_property(fields, "speed")->kind == PropertyKind::number);
    CHECK(fields.get_string("note", "none") == "none");
    CHECK(fields.get_color("tint") == Color{16, 32, 48});
    CHECK(fields.get_members("loot").at(0).type == "Item");
    CHECK(fields.get_members("loot").at(1).kind == PropertyKind::null);
    CHECK(fields.get_members("goal").get_int("cx") == 2);
    CHECK(fields.get_string("art") == (project.folder / "tiles.png").string());
    CHECK(world.find_entity(fields.get_string("to")).first == world.find_map("Two"));
}

TEST_CASE(
    "an LDtk entity's tile is fitted as its definition says, and moved by the layer's offset") {
    LdtkProject project;
    project.add_entity(R"({"px": [0, 0], "width": 8, "height": 2,
                           "__tile": {"tilesetUid": 2, "x": 0, "y": 0, "w": 4, "h": 4}})");
    project.layer()["__pxTotalOffsetX"] = 1;
    const auto drawn = [&](const char* mode) {
        project.json["defs"]["entities"][0].update(
            {{"tileRenderMode", mode}, {"nineSliceBorders", {1, 1, 1, 1}}});
        return part_of(project.picture({.entities = true}), {1, 0, 11, 8});
    };
    const Image& atlas = project.atlas;
    CHECK(drawn("Stretch").at(7, 1) == atlas.at(3, 3));
    CHECK(drawn("FitInside").at(1, 0) == atlas.at(3, 1));
    CHECK(drawn("FitInside").at(2, 0) == 0);
    CHECK(drawn("Cover").at(7, 1) == atlas.at(3, 0));
    CHECK(drawn("Repeat").at(6, 1) == atlas.at(2, 1));
    CHECK(drawn("FullSizeCropped").at(3, 2) == 0);
    CHECK(drawn("FullSizeUncropped").at(3, 2) == atlas.at(3, 2));
    CHECK(drawn("NineSlice").at(5, 1) == atlas.at(1, 3));
    CHECK(project.picture() == Image({12, 8}));
}

TEST_CASE("an LDtk background is its colour, then its picture") {
    LdtkProject project;
    const Image art = random_image(project.random, {5, 3}, Alphas::opaque);
    project.folder.write_png("sky.png", art);
    project.level().update(
        LdtkJson::parse(R"({"__bgColor": "#010203", "bgRelPath": "sky.png", "bgPos": "Contain",
        "__bgPos": {"topLeftPx": [2, 0], "scale": [2, 2], "cropRect": [1, 1, 3, 2]}})"));
    const Image placed = project.picture({.background = true});
    CHECK(placed.at(1, 0) == 0xFF010203);
    CHECK(placed.at(3, 1) == art.at(1, 1));
    CHECK(placed.at(7, 3) == art.at(3, 2));
    CHECK(placed.at(8, 3) == 0xFF010203);
    project.level()["bgPos"] = "Repeat";
    CHECK(project.picture({.background = true}).at(11, 7) == art.at(1, 1));
    std::filesystem::remove(project.folder / "sky.png");
    CHECK(project.codes() == Codes{"missing-background"});
    CHECK(project.picture({.background = true}).at(5, 5) == 0xFF010203);
}

TEST_CASE("LDtk parallax is measured from the level's centre, and by default shrinks the layer") {
    LdtkProject project;
    project.folder.write_png("tiles.png", Image({12, 8}, 0xFFFFFFFF));
    project.add_tile({4, 4}, {0, 0});
    project.layer_definition().update({{"parallaxFactorX", 0.5}, {"parallaxFactorY", 0.5}});
    const auto lit_area = [&](Vec2 camera) {
        Scene scene;
        place_map(scene, project.map());
        scene.add(Camera{.position = camera});
        Image frame({12, 8});
        Renderer().draw(scene, frame);
        Rect lit;
        for (int i = 0; i < 12 * 8; ++i) {
            if (frame.at(i % 12, i / 12) == 0xFFFFFFFF) lit = lit.united({i % 12, i / 12, 1, 1});
        }
        return lit;
    };
    CHECK(lit_area({0, 0}) == Rect{5, 4, 2, 2});
    CHECK(lit_area({4, 0}) == Rect{3, 4, 2, 2});
    CHECK(project.picture().at(7, 7) == 0xFFFFFFFF);
    project.layer_definition()["parallaxScaling"] = false;
    CHECK(lit_area({0, 0}) == Rect{4, 4, 4, 4});
    CHECK(lit_area({4, 0}) == Rect{2, 4, 4, 4});
}

TEST_CASE("what is wrong with an LDtk project is found in one pass") {
    LdtkProject project;
    SECTION("in its tiles") {
        project.add_tile({0, 0}, {12, 0});
        project.add_tile({0, 0}, {0, 0}, 4);
        project.tileset()["pxHei"] = 12;
        CHECK_THAT(project.codes(),
                   Catch::UnorderedEquals(Codes{"stale-size", "unknown-tile", "bad-value"}));
        CHECK_THROWS_WITH(project.map(), Catch::Contains("level \"One\", layer \"Ground\""));
    }
    SECTION("in its entities") {
        project.add_entity(
            R"({"fieldInstances": [{"__identifier": "a", "__type": "Int", "__value": 1.5},
            {"__identifier": "b", "__type": "LocalEnum.Item", "__value": "Kye"}]})");
        project.add_entity();
        project.add_entity(R"({"iid": "third", "defUid": 99})");
        CHECK_THAT(project.codes(),
                   Catch::UnorderedEquals(Codes{"property-type", "property-enum", "duplicate-id",
                                                "dangling-reference"}));
    }
    SECTION("in a tileset that nothing uses") {
        LdtkJson spare = project.tileset();
        spare["uid"] = 8;
        project.json["defs"]["tilesets"].push_back(spare);
        CHECK(project.codes() == Codes{"unused-tileset"});
        project.json["defs"]["tilesets"][1]["relPath"] = "gone.png";
        CHECK(project.codes() == Codes{"missing-file"});
        CHECK(project.map().tilesets.size() == 1);
    }
    SECTION("in its size") {
        project.layer().update({{"__cWid", 1 << 20}, {"__cHei", 1 << 20}});
        CHECK(project.codes() == Codes{"limit-exceeded"});
    }
}

}  // namespace rastile::test
