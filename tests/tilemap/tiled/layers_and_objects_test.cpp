#include <fmt/core.h>

#include "tilemap/tiled/loading.hpp"

namespace rastile::test::tiled_maps {

TEST_CASE("Tiled: each orientation's attributes reach the projection") {
    const Folder folder;
    const auto load = [&](const char* orientation, const char* attributes) {
        return folder.load(with_change(tmx_with("", attributes), "orthogonal", orientation));
    };
    CHECK(load("orthogonal", R"(renderorder="left-up")").projection.order == RenderOrder::left_up);
    CHECK(load("staggered", "").projection.orientation == Orientation::staggered);
    CHECK(
        load("hexagonal", R"(staggeraxis="x" staggerindex="even" hexsidelength="2")").projection ==
        Projection{.cell = {4, 4},
                   .orientation = Orientation::hexagonal,
                   .stagger_axis = StaggerAxis::x,
                   .stagger_index = StaggerIndex::even,
                   .hex_side = 2});
    // Cell (2, 1): its top corner is at ((2 - 1 + 2) * 4 / 2, (2 + 1) * 4 / 2).
    CHECK(load("isometric", "").to_pixels({8, 4}) == Vec2{6, 6});
    CHECK(load("oblique", R"(skewx="2" skewy="-1")").to_pixels({8, 4}) == Vec2{10, 2});
}

TEST_CASE("Tiled: groups add offsets, multiply the rest, and keep their mode to themselves") {
    const Folder folder;
    const std::string xml = tmx_with(R"(<objectgroup name="back" mode="color-dodge"/>
      <group name="a" class="house" offsetx="1.5" opacity="0.5" tintcolor="#80ff8000" parallaxx="0.5" mode="add">
       <group name="b" offsetx="2" offsety="-1" visible="0" parallaxx="0.5" parallaxy="2">
        <objectgroup name="c" class="roof" offsetx="0.25" opacity="0.5" tintcolor="#808080"/>
      </group></group>)",
                                     R"(class="town" parallaxoriginx="7")");
    const std::string json =
        tmj_with(R"({"type": "objectgroup", "name": "back", "mode": "color-dodge"},
      {"type": "group", "name": "a", "class": "house", "offsetx": 1.5, "opacity": 0.5,
       "tintcolor": "#80ff8000", "parallaxx": 0.5, "mode": "add", "layers": [
        {"type": "group", "name": "b", "offsetx": 2, "offsety": -1, "visible": false,
         "parallaxx": 0.5, "parallaxy": 2, "layers": [
          {"type": "objectgroup", "name": "c", "class": "roof", "offsetx": 0.25, "opacity": 0.5,
           "visible": true, "tintcolor": "#808080"}]}]})",
                 R"("class": "town", "parallaxoriginx": 7)");
    for (const std::string& text : {xml, json}) {
        const Map map = folder.load(text);
        REQUIRE(map.layers.size() == 2);
        CHECK(map.class_name == "town");
        CHECK(map.parallax_origin == Vec2{7, 0});
        CHECK(map.layers[0].paint.blend == BlendMode::color_dodge);
        CHECK(map.groups.at(0).class_name == "house");
        const MapLayer& layer = map.layers[1];
        CHECK(map.find_layer("a/b/c") == &layer);
        CHECK(layer.class_name == "roof");
        CHECK(layer.offset == Vec2{3.75, -1});
        CHECK(layer.parallax == Vec2{0.25, 2});
        CHECK(layer.paint.opacity == 64);
        CHECK(layer.paint.tint == Color{128, 64, 0, 128});
        CHECK(layer.paint.blend == BlendMode::normal);
        CHECK_FALSE(layer.visible);
    }
}

TEST_CASE("Tiled: every blend mode has its name") {
    const Folder folder;
    using enum BlendMode;
    const std::map<std::string, BlendMode> modes{
        {"normal", normal},         {"add", add},
        {"multiply", multiply},     {"screen", screen},
        {"overlay", overlay},       {"darken", darken},
        {"lighten", lighten},       {"color-dodge", color_dodge},
        {"color-burn", color_burn}, {"hard-light", hard_light},
        {"soft-light", soft_light}, {"difference", difference},
        {"exclusion", exclusion}};
    for (const auto& [name, mode] : modes) {
        CHECK(folder.load(tmx_with("<imagelayer mode='" + name + "'/>")).layers[0].paint.blend ==
              mode);
    }
}

TEST_CASE("Tiled: an image layer can repeat, be empty, or keep an old offset in x and y") {
    const Map map = Folder().load(tmx_with(R"(
        <imagelayer x="5" y="6" repeaty="1"><image source="tiles.png"/></imagelayer>
        <imagelayer><image source=""/></imagelayer>)"));
    CHECK(map.layers[0].offset == Vec2{5, 6});
    CHECK((!map.layers[0].repeat_x && map.layers[0].repeat_y));
    CHECK(map.layers[1].image.size().empty());
}

TEST_CASE("Tiled: every shape is read from both syntaxes") {
    const Folder folder;
    const std::string xml = tmx_with(R"(<objectgroup draworder="index">
        <object id="4" name="n" type="old" x="1.5" y="-2" width="3" height="4" rotation="45" opacity="0.5" visible="0"/>
        <object class="new"><ellipse/></object><object><capsule/></object><object><point/></object>
        <object><polygon points="0,0 1.5,-2 3,4"/></object><object><polyline points="0,0 1,1"/></object>
        <object><text pixelsize="9" wrap="1" color="#ff0000" halign="right" valign="center">a &amp;
b</text></object><object gid="3221225474"/></objectgroup>)");
    const std::string json = tmj_with(R"({"type": "objectgroup", "draworder": "index", "objects": [
        {"id": 4, "name": "n", "type": "old", "x": 1.5, "y": -2, "width": 3, "height": 4,
         "rotation": 45, "opacity": 0.5, "visible": false, "ellipse": false},
        {"class": "new", "ellipse": true}, {"capsule": true}, {"point": true},
        {"polygon": [{"x": 0, "y": 0}, {"x": 1.5, "y": -2}, {"x": 3, "y": 4}]},
        {"polyline": [{"x": 0, "y": 0}, {"x": 1, "y": 1}]},
        {"text": {"text": "a &\nb", "pixelsize": 9, "wrap": true, "color": "#ff0000",
                  "halign": "right", "valign": "center"}}, {"gid": 3221225474}]})");
    for (const std::string& text : {xml, json}) {
        const Map map = folder.load(text);
        const std::vector<MapObject>& objects = map.layers[0].objects;
        CHECK(map.layers[0].draw_order == DrawOrder::index);
        REQUIRE(objects.size() == 8);
        for (int i = 0; i < 8; ++i) CHECK(objects[i].shape == static_cast<ObjectShape>(i));
        const MapObject& box = *map.find_object(4);
        CHECK(map.find_object("n") == &box);
        CHECK(map.objects_of_class("old") == std::vector{&box});
        CHECK((box.position == Vec2{1.5, -2} && box.size == Vec2{3, 4} && box.anchor == Vec2{}));
        CHECK((box.rotation == 45 && box.opacity == 0.5 && !box.visible));
        CHECK(objects[1].class_name == "new");
        CHECK(objects[4].points == std::vector<Vec2>{{0, 0}, {1.5, -2}, {3, 4}});
        const ObjectText& words = objects[6].text;
        CHECK(words.value == "a &\nb");
        CHECK((words.pixel_size == 9 && words.wrap && words.color == Color{255, 0, 0, 255}));
        CHECK((words.align == Align::end && words.vertical_align == Align::center));
        CHECK(objects[7].tile == (2 | tile_flip_horizontal | tile_flip_vertical));
        CHECK(objects[7].size == Vec2{4, 4});
    }
}

TEST_CASE("Tiled: a tile object's anchor follows its tileset, or else the orientation") {
    const Folder folder;
    const std::string map = tmx_with(object_layer(R"(<object gid="1"/>)"));
    const auto anchor = [&](const char* orientation) {
        return folder.load(with_change(map, "orthogonal", orientation)).layers[0].objects[0].anchor;
    };
    CHECK(anchor("orthogonal") == Vec2{0, 1});
    CHECK(anchor("isometric") == Vec2{0.5, 1});
    const std::map<std::string, Vec2> anchors{
        {"topleft", {0, 0}},    {"top", {0.5, 0}},      {"topright", {1, 0}},
        {"left", {0, 0.5}},     {"center", {0.5, 0.5}}, {"right", {1, 0.5}},
        {"bottomleft", {0, 1}}, {"bottom", {0.5, 1}},   {"bottomright", {1, 1}}};
    for (const auto& [name, wanted] : anchors) {
        folder.write("tiles.tsx", Folder::tsx_with("", "objectalignment='" + name + "'"));
        CHECK(anchor("isometric") == wanted);
    }
}

TEST_CASE("Tiled: an instance takes what it does not state from its template") {
    const Folder folder;
    folder.write("a.tx", R"(<template><tileset firstgid="11" source="tiles.tsx"/>
        <object id="9" x="9" name="n" type="c" gid="2147483661" width="8" height="6" rotation="90"
                opacity="0.5" visible="0"/></template>)");
    folder.write("a.tj", R"({"type": "template", "tileset": {"firstgid": 11, "source": "tiles.tsx"},
        "object": {"id": 9, "x": 9, "name": "n", "type": "c", "gid": 2147483661, "width": 8,
                   "height": 6, "rotation": 90, "opacity": 0.5, "visible": false}})");
    for (const std::string start : {"<object template='a.tx' ", "<object template='a.tj' "}) {
        const MapObject taken = folder.object(start + R"(name="" width="0" height="0"/>)");
        CHECK((taken.id == 0 && taken.position == Vec2{}));
        CHECK((taken.name == "n" && taken.class_name == "c" && taken.size == Vec2{8, 6}));
        CHECK((taken.rotation == 90 && taken.opacity == 0.5 && !taken.visible));
        CHECK(taken.tile == (3 | tile_flip_horizontal));
        const MapObject own =
            folder.object(start + R"(name="m" type="d" gid="5" width="1" height="2"
                                                       rotation="0" opacity="1" visible="1"/>)");
        CHECK((own.name == "m" && own.class_name == "d" && own.size == Vec2{1, 2}));
        CHECK((own.rotation == 0 && own.opacity == 1 && own.visible && own.tile == 5));
    }
    folder.write("b.tx",
                 R"(<template><object ><polygon points="0,0 1,1 2,0"/></object></template>)");
    CHECK(folder.object("<object template='b.tx'/>").points.size() == 3);
    CHECK(folder.object("<object template='b.tx'><polyline points='0,0 5,5'/></object>").shape ==
          ObjectShape::polyline);
}

TEST_CASE("Tiled: a template can bring a tileset that the map does not list") {
    const Folder folder;
    folder.write("own.tsx", with_change(Folder::tsx_with(""), "\"tiles\"", "\"own\""));
    folder.write(
        "a.tx",
        R"(<template><tileset firstgid="1" source="own.tsx"/><object gid="2"/></template>)");
    const Map map = folder.load(tmx_with(object_layer("<object template='a.tx'/>")));
    const SheetTile tile = map.find_tile(map.layers[0].objects[0].tile);
    CHECK((tile.sheet->name() == "own" && tile.index == 1));
}

TEST_CASE("Tiled: a property comes from the object, its template, its tile or its class") {
    const Folder folder;
    const auto stating = [](std::string_view names, const char* value) {
        std::string text;
        for (const char name : names)
            text += fmt::format("<property name='{}' value='{}'/>", name, value);
        return "<properties>" + text + "</properties>";
    };
    std::string members;
    for (const char name : std::string_view("abcd")) {
        members += fmt::format(R"({}{{"name": "{}", "type": "string", "value": "class"}})",
                               name == 'a' ? "" : ",", name);
    }
    folder.write(
        "game.tiled-project",
        R"({"propertyTypes": [{"type": "class", "name": "door", "members": [)" + members + "]}]}");
    folder.write("tiles.tsx", Folder::tsx_with("<tile id='0' type='door'>" +
                                               stating("abc", "tile") + "</tile>"));
    folder.write("a.tx", "<template><tileset firstgid='1' source='tiles.tsx'/><object gid='1'>" +
                             stating("ab", "template") + "</object></template>");
    const MapObject door =
        folder.object("<object template='a.tx'>" + stating("a", "object") + "</object>");
    CHECK(door.class_name == "door");
    CHECK(door.properties.get_string("a") == "object");
    CHECK(door.properties.get_string("b") == "template");
    CHECK(door.properties.get_string("c") == "tile");
    CHECK(door.properties.get_string("d") == "class");

    const std::string map =
        with_change(tmx_with("", "class='door'"), "tiles.tsx", "../../tiles.tsx");
    CHECK(load_map(folder.write("far/below/a.tmx", map)).properties.get_string("d") == "class");
    folder.write("game.tiled-project", "{\n[");
    CHECK(folder.problems(tmx_with("")) == "bad-project@game.tiled-project:2");
}

TEST_CASE("Tiled: every type of property is read from both syntaxes") {
    const Folder folder;
    folder.write("game.tiled-project", R"({"propertyTypes": [
        {"type": "enum", "name": "side", "values": ["up", "down"], "valuesAsFlags": true},
        {"type": "class", "name": "lock", "members": [{"name": "keys", "type": "int", "value": 2},
            {"name": "weight", "type": "float", "value": 0}, {"name": "tint", "type": "color", "value": ""}]}]})");
    const std::string xml = tmx_with(R"(<properties><property name="text">one
two</property><property name="on" type="bool" value="true"/><property name="n" type="int" value="-3"/>
        <property name="f" type="float" value="1.5e2"/><property name="none" type="color" value=""/>
        <property name="who" type="object" value="0"/>
        <property name="names" propertytype="side" value="up,down"/>
        <property name="mask" type="int" propertytype="side" value="3"/>
        <property name="lock" type="class" propertytype="lock"><properties>
          <property name="weight" type="float" value="4"/><property name="tint" type="color" value="#ff010203"/>
        </properties></property>
        <property name="list" type="list"><item type="int" value="1"/><item type="list"><item value="x"/></item>
        </property></properties>)");
    const std::string json =
        tmj_with("", R"("properties": [{"name": "text", "type": "string", "value": "one\ntwo"},
        {"name": "on", "type": "bool", "value": true}, {"name": "n", "type": "int", "value": -3},
        {"name": "f", "type": "float", "value": 150}, {"name": "none", "type": "color", "value": ""},
        {"name": "who", "type": "object", "value": 0},
        {"name": "names", "type": "string", "propertytype": "side", "value": "up,down"},
        {"name": "mask", "type": "int", "propertytype": "side", "value": 3},
        {"name": "lock", "type": "class", "propertytype": "lock", "value": {"weight": 4, "tint": "#ff010203"}},
        {"name": "list", "type": "list", "value": [{"type": "int", "value": 1},
            {"type": "list", "value": [{"type": "string", "value": "x"}]}]}])");
    for (const std::string& text : {xml, json}) {
        CHECK(folder.problems(text).empty());
        const Properties all = folder.load(text).properties;
        CHECK(all.get_string("text") == "one\ntwo");
        CHECK((all.get_bool("on") && all.get_int("n") == -3 && all.get_number("f") == 150));
        CHECK(all.get_color("none", white) == white);
        CHECK(find_property(all, "who")->kind == PropertyKind::reference);
        CHECK((all.get_string("names") == "up,down" && all.get_int("mask") == 3));
        const Properties& lock = all.get_members("lock");
        CHECK((lock.get_int("keys") == 2 && lock.get_color("tint") == Color{1, 2, 3, 255}));
        CHECK(find_property(lock, "weight")->kind == PropertyKind::number);
        const Properties& list = all.get_members("list");
        CHECK(std::get<std::int64_t>(list.at(0).value) == 1);
        CHECK(std::get<Properties>(list.at(1).value).get_string("") == "x");
        CHECK(all.get_int("absent", 7) == 7);
        CHECK(error_code([&] { return all.get_int("text"); }) == "wrong-type");
    }
}

TEST_CASE("Tiled: a world places maps by pixels and by patterns") {
    const Folder folder;
    for (const char* const name : {"home.tmx", "m_-1_2.tmx", "m_x_2.tmx"})
        folder.write(name, tmx_with(""));
    const std::string text = R"({"maps": [{"fileName": "home.tmx", "x": -5, "y": 7}], "patterns": [
        {"regexp": "m_(-?\\d+)_(-?\\d+)\\.tmx", "multiplierX": 8, "multiplierY": 10, "offsetX": 1, "offsetY": -2}]})";
    const auto file = folder.write("land", text);
    const World world = load_world(file);
    REQUIRE(world.maps.size() == 2);
    CHECK(world.maps[0].position == Point{-5, 7});
    CHECK(world.maps[1].position == Point{-7, 18});
    CHECK(world.maps[0].tilesets[0].sheet == world.maps[1].tilesets[0].sheet);
    CHECK(load_map(file, {.level = "m_-1_2"}).position == Point{-7, 18});
    CHECK(error_code([&] { return load_map(file, {.level = "hom"}); }) == "unknown-level");
    CHECK(folder.problems(with_change(text, "_(-?\\\\d+)\\\\.", "_2.")) ==
          "!bad-pattern@map.tmx:2");
    CHECK(folder.problems(with_change(text, "m_(", "m_((")) == "!bad-pattern@map.tmx:2");
    CHECK(folder.problems(R"({"type": "world", "maps": []})") == "empty-world@map.tmx:1");
}

TEST_CASE("a colour that is not set is null") {
    const Map map = Folder().load(tmx_with(one_property("glow", "color", "")));
    CHECK(map.properties.at(0).kind == PropertyKind::null);
    CHECK(map.properties.get_color("glow", white) == white);
}

TEST_CASE("a property that is read as another type says where it is and what it holds") {
    const Map map = Folder().load(tmx_with(one_property("speed", "string", "0.75")));
    CHECK_THROWS_WITH(map.properties.get_number("speed"),
                      Catch::Contains(R"(line 3 of its file is the string "0.75")"));
}

TEST_CASE("a lone map is the only level that it has") {
    const Folder folder;
    CHECK(folder.load(tmx_with(""), {.level = "map"}).name == "map");
    CHECK(error_code([&] { return folder.load(tmx_with(""), {.level = "mpa"}); }) ==
          "unknown-level");
}

}  // namespace rastile::test::tiled_maps
