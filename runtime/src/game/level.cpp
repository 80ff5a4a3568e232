#include <rastile/runtime/game/game.hpp>
#include <rastile/runtime/game/level.hpp>

#include <utility>

#include "core/attempt.hpp"
#include "core/spelling.hpp"
#include "scene/placement/object_sprites.hpp"

namespace rastile {
namespace {

[[noreturn]] void fail_to_find(std::string code, const std::string& kind, std::string_view name,
                               const std::vector<std::string_view>& known,
                               const std::filesystem::path& file) {
    throw Error(std::move(code), "there is no " + kind + ' ' + in_quotes(name),
                known.empty() ? "add one in the editor" : suggest(name, known), {file.string()});
}

Map own_copy(const World& world, const std::string& name) {
    std::vector<std::string_view> names;
    for (const Map& source : world.maps) {
        names.emplace_back(source.name);
        if (!name.empty() && source.name != name && source.iid != name) continue;
        return source.clone();
    }
    fail_to_find("unknown-level", "level", name, names, world.file);
}

/// Games that walk freely over an isometric map must not meet walls that they never asked for.
CollisionRules collision_rules_for(const Map& map, const LevelOptions& options) {
    CollisionRules rules = options.collision;
    const bool asked = options.any_projection || !rules.solid.empty() || !rules.one_way.empty();
    if (map.projection.orientation != Orientation::orthogonal && !asked) rules.from_map = false;
    return rules;
}

}  // namespace

Level::Level(Stage& stage, std::filesystem::path file, LevelOptions options)
    : stage_(stage), file_(std::move(file)), options_(std::move(options)) {
    options_.placement.sort_by_feet = options_.placement.sort_by_feet.value_or(true);
    refresh();
    stage.levels_.push_back(this);
}

// NOLINTNEXTLINE(bugprone-exception-escape)
Level::~Level() {
    std::erase(stage_.levels_, this);
    remove_map(stage_.scene, placed_);
}

void Level::refresh() {
    auto source = stage_.game.assets.world(file_);
    if (source == source_) return;
    Map map = own_copy(*source, options_.name);
    MapPlacementOptions placement = options_.placement;
    if (options_.in_world) placement.position = placement.position + map.position;
    placement.omit = [this](const MapObject& object) {
        return std::ranges::count(taken_, object.class_name) > 0 ||
               (options_.placement.omit && options_.placement.omit(object));
    };
    PlacedMap placed = place_map(stage_.scene, map, placement);
    try {
        if (options_.collides) stage_.world.add(map, placed, collision_rules_for(map, options_));
    } catch (const Error&) {
        remove_map(stage_.scene, placed);
        throw;
    }
    remove_map(stage_.scene, std::exchange(placed_, std::move(placed)));
    position_ = placement.position;
    bounds_ = map_bounds(map).moved(position_);
    map_ = std::move(map);
    source_ = std::move(source);
}

const PlacedLayer& Level::layer(std::string_view name) const {
    if (const MapLayer* found = map_.find_layer(name)) {
        return placed_.layers[found - map_.layers.data()];
    }
    std::vector<std::string_view> names;
    names.reserve(map_.layers.size());
    for (const MapLayer& known : map_.layers) names.emplace_back(known.name);
    fail_to_find("unknown-layer", "layer", name, names, map_.file);
}

Tilemap& Level::tiles(std::string_view layer_name) const {
    const PlacementId id = layer(layer_name).tiles;
    if (id) return *stage_.scene.tilemap(id);
    throw Error("unknown-layer", "the layer " + in_quotes(layer_name) + " has no tiles",
                "name a tile layer", {map_.file.string()});
}

IntGridEdit Level::set_int_grid(std::string_view layer_name, Point cell, std::uint32_t value) {
    return set_int_grid(layer_name, Rect::at(cell, {1, 1}), {&value, 1});
}

IntGridEdit Level::set_int_grid(std::string_view layer_name, Rect area,
                                std::span<const std::uint32_t> values) {
    const IntGridEdit edit = map_.set_int_grid(layer_name, area, values);
    if (edit.added_tileset && !map_.tilesets.back().tiles.empty()) apply_new_tags();
    return edit;
}

void Level::apply_new_tags() {
    const Tileset& added = map_.tilesets.back();
    const CollisionRules rules = collision_rules_for(map_, options_);
    for (std::size_t i = 0; i < map_.layers.size(); ++i) {
        const MapLayer& layer = map_.layers[i];
        const PlacementId placement = placed_.layers[i].tiles;
        if (!stage_.scene.contains(placement)) continue;
        for (const auto& [index, info] : added.tiles) {
            if (!options_.placement.front_z || !info.properties.get_bool("in_front")) continue;
            Effects effects = *stage_.scene.get(placement).effects;
            effects.front_tiles.push_back(added.first_id + index);
            stage_.scene.edit(placement).effects = std::move(effects);
        }
        if (!options_.collides || layer.int_grid) continue;
        const TilePolicies policies = layer_policies(map_, layer, rules);
        Diagnostics ignored;  // The game may have taken the layer out of the collision world.
        attempt(ignored, [&] {
            for (const auto& [id, policy] : policies.by_tile) {
                if (id >= added.first_id) stage_.world.set_tile_policy(placement, id, policy);
            }
        });
    }
}

Spawn Level::spawn_of(std::size_t layer_index, const MapObject& object,
                      ObjectSprites& looks) const {
    const MapLayer& layer = map_.layers[layer_index];
    const Vec2 origin = to_vec2(position_) + layer.offset;
    const Vec2 anchor = origin + map_.to_pixels(object.position);
    const Vec2 reach{object.anchor.x * object.size.x, object.anchor.y * object.size.y};
    const Point size = nearest_pixel(object.size);

    Spawn spawn{object, Rect::at(nearest_pixel(anchor - reach), {size.x, size.y})};
    Actor& actor = spawn.actor;
    if (tile_id(object.tile) != 0) actor = looks.tile(object, layer, origin);
    actor.position = to_vec2(nearest_pixel(anchor));
    actor.z = placed_.layers[layer_index].z;
    actor.groups = options_.placement.groups;
    actor.name = object.name.empty() ? object.class_name : object.name;
    if (options_.placement.sort_by_feet == true) actor.feet = snap(object.size.y - reach.y);
    return spawn;
}

std::vector<Spawn> Level::take(std::string_view class_name) {
    if (std::ranges::count(taken_, class_name) == 0) taken_.emplace_back(class_name);
    std::vector<Spawn> spawns;
    ObjectSprites looks(map_);
    PlacedMap taken{.layers = std::vector<PlacedLayer>(1)};
    for (std::size_t index = 0; index < map_.layers.size(); ++index) {
        const std::vector<MapObject>& objects = map_.layers[index].objects;
        for (const MapObject& object : objects) {
            if (object.class_name == class_name) spawns.push_back(spawn_of(index, object, looks));
        }
        std::erase_if(placed_.layers[index].objects, [&](const PlacedObject& shown) {
            if (objects[shown.index].class_name != class_name) return false;
            taken.layers[0].objects.push_back(shown);
            return true;
        });
    }
    remove_map(stage_.scene, taken);
    return spawns;
}

Spawn Level::find(std::string_view name) const {
    ObjectSprites looks(map_);
    std::vector<std::string_view> names;
    for (const auto field : {&MapObject::name, &MapObject::class_name}) {
        for (std::size_t index = 0; index < map_.layers.size(); ++index) {
            for (const MapObject& object : map_.layers[index].objects) {
                if (object.*field == name) return spawn_of(index, object, looks);
                if (!(object.*field).empty()) names.emplace_back(object.*field);
            }
        }
    }
    std::ranges::sort(names);
    names.erase(std::unique(names.begin(), names.end()), names.end());
    fail_to_find("unknown-object", "object", name, names, map_.file);
}

}  // namespace rastile
