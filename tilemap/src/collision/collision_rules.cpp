#include <rastile/tilemap/collision_rules.hpp>

#include <fmt/core.h>

#include <array>
#include <set>

#include "collision/object_outline.hpp"
#include "core/spelling.hpp"
#include "tilemap/collision_names.hpp"

namespace rastile {
namespace {

/// Of several that are stated together, the last wins.
enum class TileRole : std::uint8_t { none, trigger, solid, one_way };
using StatedRole = std::optional<TileRole>;

/// Whatever the letter case, and with or without hyphens, underscores and spaces.
StatedRole role_called(std::string_view name) {
    std::string word = lower_case(name);
    std::erase_if(word, [](char c) { return c == '-' || c == '_' || c == ' '; });
    if (word == "solid" || word == "solids" || word == "wall" || word == "walls" ||
        word == "collides") {
        return TileRole::solid;
    }
    if (word == "oneway") return TileRole::one_way;
    if (word == "trigger" || word == "triggers") return TileRole::trigger;
    if (word == "none") return TileRole::none;
    return std::nullopt;
}

/// From the property `collision`, or from a flag such as `solid` or `one_way`.
StatedRole role_in(const Properties& properties, const std::filesystem::path& file) {
    StatedRole role;
    for (const Property& property : properties) {
        const bool is_key = lower_case(property.name) == "collision";
        if (const bool* flag = std::get_if<bool>(&property.value)) {
            const StatedRole named = is_key ? TileRole::solid : role_called(property.name);
            if (named && *flag) role = std::max(role, named);
            if (named == TileRole::solid && !role) role = TileRole::none;
        } else if (const auto* word = std::get_if<std::string>(&property.value);
                   is_key && word != nullptr && !word->empty()) {
            if (const StatedRole named = role_called(*word)) return named;
            constexpr std::array<std::string_view, 4> known{"solid", "one-way", "trigger", "none"};
            throw Error("bad-collision-property",
                        fmt::format("the property \"collision\" cannot be {}", in_quotes(*word)),
                        suggest(*word, known), {file.string(), property.line});
        }
    }
    return role;
}

Filter filter_in(const Properties& properties, Filter fallback) {
    return {static_cast<std::uint32_t>(properties.get_int("collision_category", fallback.category)),
            static_cast<std::uint32_t>(properties.get_int("collision_mask", fallback.mask))};
}

bool has_cells(const MapLayer& layer) {
    return layer.tiles || layer.int_grid;
}

/// Its name, its groups' names, and its path through them.
std::vector<std::string> names_of_layer(const MapLayer& layer) {
    std::vector<std::string> names = layer.groups;
    names.push_back(layer.name);
    if (!layer.groups.empty()) names.push_back(layer.path());
    return names;
}

bool is_layer_name(const Map& map, const std::string& name) {
    return std::ranges::any_of(map.layers, [&](const MapLayer& layer) {
        return has_cells(layer) && std::ranges::count(names_of_layer(layer), name) > 0;
    });
}

StatedRole role_listed(const CollisionRules& rules, const std::string& name) {
    if (std::ranges::count(rules.one_way, name) > 0) return TileRole::one_way;
    if (std::ranges::count(rules.solid, name) > 0) return TileRole::solid;
    if (std::ranges::count(rules.trigger, name) > 0) return TileRole::trigger;
    return std::nullopt;
}

TilePolicy policy_of_role(StatedRole role, Filter filter) {
    const Response response = role == TileRole::trigger                         ? Response::trigger
                              : role.value_or(TileRole::none) == TileRole::none ? Response::none
                                                                                : Response::solid;
    return {response, role == TileRole::one_way, filter};
}

/// Works out the policies of one layer.
class LayerRoles {
public:
    LayerRoles(const Map& map, const MapLayer& layer, const CollisionRules& rules)
        : map_(map),
          rules_(rules),
          exact_lines_(map.projection.orientation != Orientation::orthogonal ||
                       map.properties.get_bool("collision_lines")) {
        for (const std::string& name : names_of_layer(layer)) {
            if (const StatedRole listed = role_listed(rules, name)) role_ = listed;
            merged_ = merged_ || std::ranges::count(rules.merge, name) > 0;
        }
        if (!rules.from_map) return;
        filter_ = filter_in(layer.properties, {});
        if (!role_) role_ = role_in(layer.properties, map.file);
        if (!role_ && layer.int_grid) role_ = role_called(layer.name);
    }

    [[nodiscard]] TilePolicy of_other_tiles() {
        TilePolicy policy = policy_of_role(role_, filter_);
        policy.region = region_of({});
        return policy;
    }

    [[nodiscard]] TilePolicy of(const IntGridValue& value) {
        TilePolicy policy = policy_of_role(
            combined(value.name, rules_.from_map ? role_called(value.name) : std::nullopt),
            filter_);
        policy.region = region_of(value.name, value.value);
        return policy;
    }

    [[nodiscard]] TilePolicy of(const Tileset& tileset, std::uint32_t index) {
        const TileInfo& tile = tileset.tiles.at(index);
        std::vector<Polygon> shape = shape_of(tileset, index);
        StatedRole own;
        if (rules_.from_map) {
            own = role_in(tile.properties, tileset.file.empty() ? map_.file : tileset.file);
        }
        // A tile that collides anyway, and has nothing but lines, fills its cell unless the map
        // asks for the lines: recorded games rest on that.
        const auto is_line = [](const Polygon& outline) { return outline.size() == 2; };
        if (!exact_lines_ && combined(tile.class_name, own) &&
            std::ranges::all_of(shape, is_line)) {
            shape.clear();
        }
        if (rules_.from_map && !own && !role_ && !shape.empty()) own = TileRole::solid;
        TilePolicy policy =
            policy_of_role(combined(tile.class_name, own),
                           rules_.from_map ? filter_in(tile.properties, filter_) : filter_);
        policy.shape = std::move(shape);
        policy.region = region_of(tile.class_name);
        return policy;
    }

private:
    [[nodiscard]] std::vector<Polygon> shape_of(const Tileset& tileset, std::uint32_t index) const {
        OutlineOptions options{.open_polylines = map_.properties.get_bool("collision_lines")};
        if (const auto parts = tileset.sheet->parts(index);
            !parts.empty() && map_.projection.orientation != Orientation::orthogonal) {
            options.isometric_grid = tileset.isometric_grid;
            options.image_height = parts.front().sprite.size().height;
        }
        std::vector<Polygon> shape;
        for (const MapObject& object : tileset.tiles.at(index).shapes) {
            Polygon outline = collision_outline(object, options);
            if (!outline.empty()) shape.push_back(std::move(outline));
        }
        return shape;
    }

    /// Numbers the classes and IntGrid values that are merged, as it meets them.
    [[nodiscard]] std::uint16_t region_of(const std::string& name, std::uint32_t value = 0) {
        if (!merged_ &&
            (std::ranges::count(rules_.merge, name) == 0 || is_layer_name(map_, name))) {
            return 0;
        }
        const auto next = static_cast<std::uint16_t>(regions_.size() + 1);
        return regions_.try_emplace({name, value}, next).first->second;
    }

    /// What a tile says of itself refines a solid layer, and yields to any other kind.
    [[nodiscard]] StatedRole combined(const std::string& class_name, StatedRole own) const {
        if (role_ == TileRole::none) return role_;
        const StatedRole listed = role_listed(rules_, class_name);
        if (listed && !is_layer_name(map_, class_name)) return listed;
        return own && role_.value_or(TileRole::solid) == TileRole::solid ? own : role_;
    }

    const Map& map_;
    const CollisionRules& rules_;
    bool exact_lines_;
    StatedRole role_;
    Filter filter_;
    bool merged_ = false;
    std::map<std::pair<std::string, std::uint32_t>, std::uint16_t> regions_;
};

/// Every name that a rule can use.
std::set<std::string> collision_names(std::span<const Map* const> maps) {
    std::set<std::string> names;
    const auto add = [&](const std::string& name) {
        if (!name.empty()) names.insert(name);
    };
    for (const Map* map : maps) {
        for (const MapLayer& layer : map->layers) {
            if (has_cells(layer)) std::ranges::for_each(names_of_layer(layer), add);
            if (!layer.int_grid) continue;
            for (const IntGridValue& value : layer.int_grid->values) add(value.name);
        }
        for (const Tileset& tileset : map->tilesets) {
            for (const auto& [index, tile] : tileset.tiles) add(tile.class_name);
        }
    }
    return names;
}

}  // namespace

std::shared_ptr<Tilemap> collision_cells(const MapLayer& layer) {
    if (!layer.int_grid) return layer.tiles;
    const IntGrid& grid = *layer.int_grid;
    if (grid.tiles) return grid.tiles;
    std::map<std::uint32_t, TileParts> swatches;
    for (const IntGridValue& value : grid.values) {
        if (value.value == 0 || value.value > max_tile_id) continue;
        swatches[value.value - 1] = {{Sprite(Image({1, 1}, premultiply(value.color)))}};
    }
    std::vector<Tile> tiles = grid.cells.tiles;
    std::ranges::replace_if(
        tiles, [&](Tile tile) { return !swatches.contains(tile - 1); }, no_tile);
    const auto sheet = std::make_shared<const Sheet>(
        std::move(swatches), SheetOptions{.name = "IntGrid", .fit = TileFit::stretch});
    auto cells = std::make_shared<Tilemap>(std::vector<SheetSlot>{{sheet}}, grid.cells.area,
                                           Projection{.cell = grid.cell});
    cells->set(grid.cells.area, tiles);
    return cells;
}

TilePolicies layer_policies(const Map& map, const MapLayer& layer, const CollisionRules& rules) {
    if (!has_cells(layer)) return {};
    LayerRoles roles(map, layer, rules);
    TilePolicies policies{roles.of_other_tiles()};
    const auto list = [&](std::uint32_t id, TilePolicy policy) {
        if (policy.response == Response::none && policies.others.response == Response::none) return;
        if (policy != policies.others) policies.by_tile[id] = std::move(policy);
    };
    if (layer.int_grid) {
        for (const IntGridValue& value : layer.int_grid->values) list(value.value, roles.of(value));
        return policies;
    }
    for (const Tileset& tileset : map.tilesets) {
        for (const auto& [index, tile] : tileset.tiles) {
            const std::uint32_t id = tileset.first_id + index;
            if (map.find_tileset(id) != &tileset) continue;
            list(id, roles.of(tileset, index));
        }
    }
    return policies;
}

bool any_collides(const TilePolicies& policies) {
    const auto collides = [](const auto& listed) {
        return listed.second.response != Response::none;
    };
    return policies.others.response != Response::none ||
           std::ranges::any_of(policies.by_tile, collides);
}

CollisionRules rules_known_to(const Map& map, CollisionRules rules) {
    const std::set<std::string> names = collision_names(std::array{&map});
    for (auto* list : {&rules.solid, &rules.trigger, &rules.one_way, &rules.merge}) {
        std::erase_if(*list, [&](const auto& name) { return !names.contains(name); });
    }
    return rules;
}

void check_name(const std::string& name, std::span<const Map* const> maps) {
    const std::set<std::string> names = collision_names(maps);
    if (names.contains(name)) return;
    const std::vector<std::string_view> known(names.begin(), names.end());
    throw Error("unknown-layer",
                "no tile layer, tile class or IntGrid value is named " + in_quotes(name),
                suggest(name, known), {maps.empty() ? "" : maps.front()->file.string()});
}

void check_names(const CollisionRules& rules, std::span<const Map> maps) {
    std::vector<const Map*> all;
    for (const Map& map : maps) all.push_back(&map);
    for (const auto* list : {&rules.solid, &rules.trigger, &rules.one_way, &rules.merge}) {
        for (const std::string& name : *list) check_name(name, all);
    }
}

}  // namespace rastile
