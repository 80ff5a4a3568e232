#include <rastile/tilemap/validate.hpp>

#include <fmt/core.h>

#include "support/tiled_folder.hpp"

namespace rastile::test::validating {
namespace {

struct Project : TiledFolder {
    [[nodiscard]] Validation run(std::string_view name, const ValidateOptions& options = {}) const {
        return validate(std::vector{*this / name}, options);
    }
    [[nodiscard]] std::string check(std::string_view name = ".") const {
        return brief(run(name).diagnostics);
    }
    /// `body` starts on line 4, after a layer that uses the tileset.
    void write_map(std::string_view name, const std::string& body,
                   std::string_view attributes = {}) const {
        write(name, tmx_with(csv_layer("1,1,1,1", "id='1'") + '\n' + body, attributes));
    }
    [[nodiscard]] std::string check_map(const std::string& body,
                                        std::string_view attributes = {}) const {
        write_map("a.tmx", body, attributes);
        return check("a.tmx");
    }
    void write_rules(const std::string& members) const {
        write("rastile-rules.json", "{\"version\": 1,\n" + members + '}');
    }
};

std::string door_with(const std::string& properties) {
    return "<object type='door'>" + properties + "</object>\n";
}

}  // namespace

TEST_CASE("validate finds every problem of a map in one pass") {
    const Project project;
    project.write(
        "tiles.tsx",
        Project::tsx_with(
            "<tile id='0'><animation><frame tileid='6' duration='1'/></animation></tile>"));
    project.write("a.tmx", tmx_with(R"(<tileset firstgid="6" source="tiles.tsx"/>
        <tileset firstgid="50" source="gone.tsx"/>
        <layer id="1"><data encoding="csv">1,40,50,41</data></layer>
        <layer id="1"><data encoding="csv">1</data></layer>
        <objectgroup><object id="3"/>
        <object id="3" x="99">
        <properties><property name="key" type="object" value="8"/>
        <property name="n" type="int" value="many"/></properties></object></objectgroup>)",
                                    "nextobjectid='3'"));
    CHECK(project.check("a.tmx") ==
          "stale-next-id@a.tmx:1 !gid-overlap@a.tmx:3 !missing-file@a.tmx:4 !unknown-tile@a.tmx:5 "
          "!unknown-tile@a.tmx:5 !duplicate-id@a.tmx:6 !wrong-cell-count@a.tmx:6 "
          "!duplicate-id@a.tmx:8 "
          "object-outside@a.tmx:8 !dangling-reference@a.tmx:9 property-type@a.tmx:10 "
          "!bad-animation@tiles.tsx:3");
}

TEST_CASE("validate follows references into classes and lists, and allows ones that are sound") {
    const Project project;
    const auto linking = [](int from, int to) {
        return fmt::format("<object id='{}'>{}</object>", from,
                           one_property("to", "object", std::to_string(to)));
    };
    CHECK(project
              .check_map(object_layer(linking(1, 2) + linking(2, 1) + linking(3, 0) +
                                      "<object/><object/>"))
              .empty());
    CHECK(project.check_map(R"(<properties><property name="l" type="list">
        <item type="object" value="4"/></property></properties>)") ==
          "!dangling-reference@a.tmx:5");
    CHECK(project.check_map("<group id='1'/>") == "!duplicate-id@a.tmx:3");
    // The object that is meant could not be read, which is the one thing to report.
    CHECK(project.check_map(object_layer(linking(1, 2) + "\n<object id='2' x='?'/>")) ==
          "!wrong-type@a.tmx:5");
}

TEST_CASE("validate warns of an object only if it is wholly outside its map") {
    const Project project;
    for (const char* const inside :
         {"<object x='-4' width='4' height='8'/>", "<object x='8' y='8'/>",
          "<object gid='1' y='11'/>", "<object x='12' width='6' height='1' rotation='180'/>",
          "<object x='20'><polyline points='0,0 -15,3'/></object>"}) {
        CHECK(project.check_map(object_layer(inside)).empty());
    }
    CHECK(project.check_map(object_layer("<object gid='1' y='-1'/>")) == "object-outside@a.tmx:4");
    CHECK(project.check_map(object_layer("<object x='9'/>"), "infinite='1'").empty());
    CHECK(project.check_map("<objectgroup offsetx='-5'><object x='9'/></objectgroup>").empty());
}

TEST_CASE("validate warns of a tileset that no cell or object uses") {
    const Project project;
    project.write("b.tsx", Project::tsx_with(""));
    const std::string second = "<tileset firstgid='7' source='b.tsx'/>";
    CHECK(project.check_map(second) == "unused-tileset@a.tmx:4");
    CHECK(project.check_map(second + object_layer("<object gid='7'/>")).empty());
    CHECK(project.check_map(second + csv_layer("7")) == "!wrong-cell-count@a.tmx:4");
}

TEST_CASE("validate checks property values against their types and the project's enums") {
    const Project project;
    project.write("game.tiled-project",
                  R"({"propertyTypes": [{"type": "enum", "name": "side", "values": ["up", "down"]},
        {"type": "class", "name": "door", "members": [{"name": "keys", "type": "int", "value": 0}]}]})");
    const auto with_side = [&](const char* rest) {
        return project.check_map(fmt::format(
            "<properties><property name='s' propertytype='side' {}/></properties>", rest));
    };
    CHECK(with_side("value='up'").empty());
    CHECK(with_side("value='left'") == "property-enum@a.tmx:4");
    CHECK(with_side("type='int' value='2'") == "property-enum@a.tmx:4");
    CHECK(project.check_map(one_property("on", "bool", "yes")) == "property-type@a.tmx:4");
    CHECK(project.check_map(one_property("keys", "string", "1"), "class='door'") ==
          "property-type@a.tmx:4");
    CHECK(project.check_map(one_property("script", "file", "gone.lua")) == "property-file@a.tmx:4");
}

TEST_CASE("validate reports the maps of a world that overlap, as a search of all pairs does") {
    const Project project;
    project.write_map("a.tmx", "");
    Random random(5);
    for (int round = 0; round < 40; ++round) {
        std::vector<Rect> areas;
        std::string maps;
        bool overlap = false;
        for (int i = 0; i < 5; ++i) {
            const Rect area{random.between(-4, 4) * 4, random.between(-4, 4) * 4, 8, 8};
            for (const Rect other : areas) overlap = overlap || other.overlaps(area);
            areas.push_back(area);
            maps += fmt::format(R"({}{{"fileName": "a.tmx", "x": {}, "y": {}}})", i == 0 ? "" : ",",
                                area.x, area.y);
        }
        project.write("a.world", "{\"maps\": [" + maps + "]}");
        CAPTURE(maps);
        CHECK(project.check("a.world").starts_with("maps-overlap@a.world:1") == overlap);
    }
}

TEST_CASE("validate searches a folder by content, and reports a shared fault once") {
    const Project project;
    project.write_map("a.tmx", "");
    project.write("b.json", tmj_with(R"({"type": "tilelayer", "data": [1, 1, 1, 1]})"));
    project.write("package.json", R"({"name": "game", "version": "1.0.0"})");
    project.write("broken.json", "{\"name\": ");
    project.write("view.tsx", "export const View = () => <div/>;");
    project.write(".cache/old.tmx", "broken");
    project.write(
        "rule.tmx",
        tmx_with(csv_layer("99,0,0,0") +
                 "<objectgroup name='input_ground'/><objectgroup name='output_ground'/>"));
    CHECK(project.check().empty());
    CHECK(project.run(".").files == 3);

    project.write("deep/er/corrupt.TMX", "\x01\x02");
    project.write("tiles.tsx", with_change(Project::tsx_with(""), "12", "16"));
    for (const int threads : {1, 4}) {
        CHECK(brief(project.run(".", {.threads = threads}).diagnostics) ==
              "!syntax-error@corrupt.TMX:1 stale-size@tiles.tsx:2");
    }
    project.write("cut/short.json", R"({ "compressionlevel":-1, "height":)");
    CHECK(project.check("cut") == "!syntax-error@short.json:1");
    project.write("empty/notes.txt", "");
    CHECK(project.check("empty") == "!nothing-to-check@empty:0");
    CHECK_FALSE(project.run("gone.tmx").complete);
}

TEST_CASE("validate finds a class of a project that holds itself") {
    const Project project;
    project.write("game.tiled-project", R"({"propertyTypes": [{"name": "box", "type": "class",
        "members": [{"name": "inner", "type": "class", "propertyType": "box", "value": {}}]}]})");
    CHECK(project.check("game.tiled-project") == "!reference-loop@game.tiled-project:1");
}

TEST_CASE("validate does not count a scene that it cannot load") {
    const Project project;
    project.write("a.scene.json", "{}");
    CHECK(project.run("a.scene.json").files == 0);
}

TEST_CASE("rules set severities and ignore paths, everywhere or in a scope") {
    const Project project;
    for (const char* const name : {"a.tmx", "b.tmx", "c.old.tmx"}) {
        project.write_map(name, object_layer("<object id='1' x='99'/>"), "nextobjectid='1'");
    }
    project.write("drafts/x/broken.tmx", "");
    project.write_rules(R"("ignore": ["drafts/", "*.old.tm?"],
        "severity": {"object-outside": "error", "stale-next-id": "off"},
        "scopes": [{"files": ["/**/b.*"], "severity": {"object-outside": "warning"}}])");
    CHECK(project.check() == "!object-outside@a.tmx:4 object-outside@b.tmx:4");
    CHECK(project.check("drafts/x/broken.tmx").empty());
    const auto other = project.write(
        "other.json", R"({"version": 1, "ignore": ["/broken.tmx", "*/*.tmx", "/*.tmx"]})");
    CHECK(brief(project.run(".", {.rules = other}).diagnostics) == "!empty-file@broken.tmx:1");
}

TEST_CASE("a mistake in the rules is an error, never a rule that silently does nothing") {
    const Project project;
    const auto check = [&](const std::string& members) {
        project.write_rules(members);
        return project.check("tiles.tsx");
    };
    CHECK(check(R"("required_layer": ["a"],
                   "severity": {"unused-tilesets": "off",
                                "off-grid": "loud"})") ==
          "!unknown-key@rastile-rules.json:2 !unknown-key@rastile-rules.json:3 "
          "!bad-value@rastile-rules.json:4");
    CHECK(check(R"("unique_names": "door")") == "!wrong-type@rastile-rules.json:2");
    CHECK(check(R"("links": [{"class": "door"}])") == "!missing-key@rastile-rules.json:2");
    CHECK(check(R"("scopes": [{"required_layers": ["a"]}])") ==
          "!missing-key@rastile-rules.json:2");
    CHECK(check(R"("version": 2, "future": 1)") == "!unsupported-version@rastile-rules.json:2");
    CHECK_FALSE(project.run("tiles.tsx", {.rules = project / "gone.json"}).complete);
}

TEST_CASE("rules require layers, properties, unique names and a grid") {
    const Project project;
    project.write_rules(R"("required_layers": ["ground", "house/roof"])");
    CHECK(project.check_map("<group name='house'><imagelayer name='roof'/></group>").empty());
    CHECK(project.check_map("<imagelayer name='roof'/>") == "!missing-layer@a.tmx:1");

    project.write_rules(R"("required_properties": {"door": ["key"]})");
    CHECK(project.check_map(object_layer(door_with(one_property("key", "int", "0")) + "<object/>"))
              .empty());
    CHECK(project.check_map(
              object_layer(door_with("") + door_with(one_property("key", "string", ""))),
              "class='door'") ==
          "!missing-property@a.tmx:1 !missing-property@a.tmx:4 !missing-property@a.tmx:5");

    const std::string names = object_layer(
        "<object type='door' name='a'/><object/><object/>\n<object name='a'/>\n<object type='door' "
        "name='a'/>");
    project.write_rules(R"("unique_names": ["door"])");
    CHECK(project.check_map(names) == "!duplicate-name@a.tmx:6");
    project.write_rules(R"("unique_names": ["*"], "unique_layer_names": true)");
    CHECK(project.check_map(names + "\n<imagelayer name='ground'/>") ==
          "!duplicate-name@a.tmx:5 !duplicate-name@a.tmx:6 !duplicate-name@a.tmx:7");

    const std::string crates = object_layer(
        "<object type='crate' x='4'/><object x='1'/>\n<object type='crate' x='2'/>\n<object "
        "type='crate' y='4.5'/>");
    project.write_rules(R"("grid_aligned": ["crate"])");
    CHECK(project.check_map(crates) == "!off-grid@a.tmx:5 !off-grid@a.tmx:6");
    project.write_rules(R"("grid_aligned": {"crate": 2})");
    CHECK(project.check_map(crates) == "!off-grid@a.tmx:6");
}

TEST_CASE("rules have a link name a map and an object that exist") {
    const Project project;
    project.write_rules(R"("links": [{"class": "door", "map": "map", "object": "to"}])");
    project.write_map("cave.tmx", object_layer("<object id='7' name='mouth'/>"));
    const auto check = [&](const char* type, const char* map, const char* object) {
        return project.check_map(object_layer(
            "<object name='home'/>" +
            door_with(one_property("map", type, map) + one_property("to", "string", object))));
    };
    CHECK(check("file", "cave.tmx", "mouth").empty());
    CHECK(check("string", "cave", "7").empty());
    CHECK(check("string", "", "home").empty());
    CHECK(check("string", "cave.tmx", "home") == "!broken-link@a.tmx:4");
    CHECK(check("string", "cove", "mouth") == "!broken-link@a.tmx:4");
    CHECK(check("string", "tiles.tsx", "") == "!broken-link@a.tmx:4");
    CHECK(check("string", "", "mouth") == "!broken-link@a.tmx:4");
}

}  // namespace rastile::test::validating
