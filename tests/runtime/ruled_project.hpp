#pragma once
#include <rastile/tilemap/map.hpp>
#include <rastile/tilemap/validate.hpp>

#include <nlohmann/json.hpp>

#include "support/support.hpp"

namespace rastile::test {

/// An LDtk project with one IntGrid layer, "Land", and one group of rules. Values 1 ("wall") and 2
/// are in group 1, and value 3 in none. The tileset has 4 × 4 tiles, opaque but for tile 15.
struct RuledProject {
    using Json = nlohmann::json;

    /// `rows` has a digit for each value, `.` for 0, and `/` between rows.
    explicit RuledProject(std::string_view rows, int cell_side = 1, int tile_side = 0)
        : cell(cell_side), tile(tile_side > 0 ? tile_side : cell_side) {
        Random random(1);
        atlas = random_image(random, {4 * tile, 4 * tile}, Alphas::opaque);
        atlas.at(4 * tile - 1, 4 * tile - 1) = 0;
        folder.write_png("tiles.png", atlas);
        tileset().update({{"pxWid", 4 * tile}, {"pxHei", 4 * tile}, {"tileGridSize", tile}});
        size.width = static_cast<int>(std::min(rows.find('/'), rows.size()));
        for (const char value : rows) {
            if (value != '/') layer()["intGridCsv"].push_back(value == '.' ? 0 : value - '0');
        }
        size.height = static_cast<int>(layer()["intGridCsv"].size()) / size.width;
        level().update({{"pxWid", size.width * cell}, {"pxHei", size.height * cell}});
        layer().update({{"__gridSize", cell}, {"__cWid", size.width}, {"__cHei", size.height}});
    }

    Json& tileset() { return json["defs"]["tilesets"][0]; }
    Json& definition() { return json["defs"]["layers"][0]; }
    Json& group() { return definition()["autoRuleGroups"][0]; }
    Json& level() { return json["levels"][0]; }
    Json& layer() { return level()["layerInstances"][0]; }

    /// Adds a rule, which by default puts tile 1 on value 1 and ends the matching. The first has
    /// the uid 100.
    Json& add_rule(const std::string& settings = "") {
        Json rule{{"uid", 100 + group()["rules"].size()}, {"size", 1}, {"breakOnMatch", true}};
        rule.update(Json::parse(R"({"pattern": [1], "tileRectsIds": [[1]]})"));
        rule.update(Json::parse('{' + settings + '}'));
        return group()["rules"].emplace_back(rule);
    }

    /// Adds a layer of the same size and tileset behind "Land".
    Json& add_layer(const char* name, const char* type, Json layer_definition) {
        Json added = layer();
        added.update(
            {{"__identifier", name}, {"__type", type}, {"layerDefUid", layer_definition["uid"]}});
        json["defs"]["layers"].push_back(std::move(layer_definition));
        return level()["layerInstances"].emplace_back(added);
    }

    std::filesystem::path save() { return folder.write("game.ldtk", json.dump()); }
    Map map(LoadOptions options = {}) {
        options.rerun_rules = true;
        return load_map(save(), options);
    }

    /// The codes that `validate` gives, with a space after each.
    std::string findings(bool rerun_rules = true) {
        std::string codes;
        const std::array paths{save()};
        for (const Diagnostic& found : validate(paths, {.rerun_rules = rerun_rules}).diagnostics)
            codes += found.code + ' ';
        return codes;
    }

    /// A hexadecimal digit for each tile, followed by `x` and `y` for its flips. A stack is in
    /// brackets, from back to front.
    static std::string tiles_of(const Map& map, std::string_view layer_name = "Land") {
        const auto name_of = [](Tile one) {
            return std::string(1, "0123456789abcdef"[tile_id(one) - 1]) +
                   (has(tile_flip(one), Flip::horizontal) ? "x" : "") +
                   (has(tile_flip(one), Flip::vertical) ? "y" : "");
        };
        std::string text;
        for (int y = 0; y < map.size.height; ++y) {
            if (y > 0) text += '/';
            for (int x = 0; x < map.size.width; ++x) {
                const Tile one = map.find_layer(layer_name)->tiles->get({x, y});
                const Tileset* set = map.find_tileset(one);
                if (set == nullptr || set->stacks.empty()) {
                    text += set == nullptr ? "." : name_of(one);
                    continue;
                }
                text += '(';
                for (const Tile part : set->stacks[one - set->first_id]) text += name_of(part);
                text += ')';
            }
        }
        return text;
    }
    std::string tiles() { return tiles_of(map()); }

    TempDir folder;
    int cell;
    int tile;
    Size size;
    Image atlas;
    Json json = Json::parse(R"({
        "jsonVersion": "1.5.3",
        "defs": {
            "tilesets": [{"uid": 2, "identifier": "Tiles", "relPath": "tiles.png"}],
            "layers": [{"uid": 1, "autoRuleGroups": [{"uid": 50, "rules": []}],
                        "intGridValues": [{"value": 1, "identifier": "wall", "groupUid": 1},
                                          {"value": 2, "groupUid": 1}, {"value": 3}]}]},
        "levels": [{"identifier": "One", "iid": "one", "layerInstances": [
            {"__identifier": "Land", "__type": "IntGrid", "layerDefUid": 1, "__tilesetDefUid": 2,
             "seed": 7654321, "intGridCsv": [], "autoLayerTiles": []}]}]})");
};

}  // namespace rastile::test
