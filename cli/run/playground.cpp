#include "playground.hpp"

#include "core/spelling.hpp"
#include "tilemap/collision_names.hpp"
#include "tilemap/footprint.hpp"

namespace rastile::run {
namespace {

bool mentions(std::string_view name, std::initializer_list<std::string_view> words) {
    const std::string lower = lower_case(name);
    return std::ranges::any_of(
        words, [&](std::string_view word) { return lower.find(word) != std::string::npos; });
}

template <class Test>
bool has_policy(const Map& map, const MapLayer& layer, const CollisionRules& rules, Test test) {
    if (layer.kind != LayerKind::tiles) return false;
    const TilePolicies policies = layer_policies(map, layer, rules);
    return test(policies.others) || std::ranges::any_of(policies.by_tile, [&](const auto& pair) {
               return test(pair.second);
           });
}

template <class Test>
bool has_layer(const ShownWorld& shown, Test test) {
    return std::ranges::any_of(shown.parts(), [&](const ShownWorld::Part& part) {
        return std::ranges::any_of(part.map->layers,
                                   [&](const MapLayer& layer) { return test(*part.map, layer); });
    });
}

bool is_solid(const TilePolicy& policy) {
    return policy.response == Response::solid;
}

Perspective guess_perspective(const ShownWorld& shown, const CollisionRules& rules) {
    const bool side = has_layer(shown, [&](const Map& map, const MapLayer& layer) {
        if (map.projection.orientation != Orientation::orthogonal) return false;
        const auto is_climbed = [](const IntGridValue& value) {
            return mentions(value.name, {"ladder", "platform"});
        };
        const bool is_distant = &layer == map.layers.data() && layer.parallax.x < 1;
        return is_distant || mentions(layer.name, {"platform", "ladder"}) ||
               (layer.int_grid && std::ranges::any_of(layer.int_grid->values, is_climbed)) ||
               has_policy(map, layer, rules, [](const TilePolicy& tile) { return tile.one_way; });
    });
    return side ? Perspective::side : Perspective::top_down;
}

/// For a map that does not say what is solid: the layers whose names suggest it.
std::vector<std::string> guess_solids(const ShownWorld& shown, Perspective perspective) {
    std::vector<std::string> names;
    for (const ShownWorld::Part& part : shown.parts()) {
        for (const MapLayer& layer : part.map->layers) {
            const bool likely =
                mentions(layer.name, {"wall", "solid", "colli", "block", "obstacle"}) ||
                (perspective == Perspective::side &&
                 mentions(layer.name, {"ground", "platform", "terrain"}));
            if (layer.kind == LayerKind::tiles && likely &&
                !mentions(layer.name, {"back", "fore"}) &&
                std::ranges::count(names, layer.name) == 0) {
                names.push_back(layer.name);
            }
        }
    }
    return names;
}

/// Among the tile objects if it can be, so that it walks behind them; never behind the walls.
double character_z(const ShownWorld::Part& part, const CollisionRules& rules) {
    const std::vector<MapLayer>& layers = part.map->layers;
    const auto stands_here = [](const MapObject& object) {
        return object.shape == ObjectShape::tile || marks_start(object);
    };
    for (std::size_t index = layers.size(); index-- > 1;) {
        if (std::ranges::any_of(layers[index].objects, stands_here)) {
            return part.placed.layers[index].z;
        }
        if (layers[index].visible && has_policy(*part.map, layers[index], rules, is_solid)) break;
    }
    return static_cast<double>(layers.size());
}

/// In the map's pixels.
Vec2 feet_of(const Map& map, const MapObject& marker) {
    if (map.projection.orientation != Orientation::orthogonal) return ground_centre(map, marker);
    return marker.position +
           Vec2{(0.5 - marker.anchor.x) * marker.size.x, (1 - marker.anchor.y) * marker.size.y};
}

}  // namespace

bool marks_start(const MapObject& object) {
    const auto is_marker = [](const std::string& text) {
        const std::string name = lower_case(text);
        return name == "player" || name == "hero" || name == "start" || name == "spawn" ||
               (name.starts_with("player") && mentions(name, {"start", "spawn"}));
    };
    return is_marker(object.name) || is_marker(object.class_name);
}

Playground survey(const ShownWorld& shown, const PlayOptions& options) {
    check_names(options.collision, shown.world().maps);

    const ShownWorld::Part& first = shown.parts().front();
    Playground ground{
        .perspective = options.perspective.value_or(guess_perspective(shown, options.collision)),
        .collision = options.collision,
        .cell = first.map->projection.cell,
        .start = shown.centre()};
    const auto collides = [&](const Map& map, const MapLayer& layer) {
        return has_policy(map, layer, ground.collision, is_solid);
    };
    if (!has_layer(shown, collides))
        ground.collision.solid = guess_solids(shown, ground.perspective);
    ground.has_solids = has_layer(shown, collides);
    // With nothing to stand on, gravity would only pin the character to the bottom edge.
    if (!ground.has_solids && !options.perspective) ground.perspective = Perspective::top_down;
    ground.z = character_z(first, ground.collision);

    for (const ShownWorld::Part& part : shown.parts()) {
        for (const MapLayer& layer : part.map->layers) {
            const auto marker = std::ranges::find_if(layer.objects, marks_start);
            if (marker == layer.objects.end()) continue;
            ground.start = part.position + snap(layer.offset + feet_of(*part.map, *marker));
            return ground;
        }
    }
    return ground;
}

}  // namespace rastile::run
