#include <rastile/runtime/map_placement.hpp>
#include <rastile/tilemap/collision_rules.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "core/spelling.hpp"
#include "runtime/spread_worlds.hpp"
#include "scene/placement/background.hpp"
#include "scene/placement/distant_layer.hpp"
#include "scene/placement/object_sprites.hpp"

namespace rastile {
namespace {

std::vector<std::size_t> objects_in_draw_order(const MapLayer& layer) {
    std::vector<std::size_t> order(layer.objects.size());
    std::iota(order.begin(), order.end(), 0);
    if (layer.draw_order == DrawOrder::top_down) {
        std::ranges::stable_sort(order, {},
                                 [&](std::size_t n) { return layer.objects[n].position.y; });
    }
    return order;
}

std::vector<std::uint32_t> tiles_in_front(const Map& map) {
    std::vector<std::uint32_t> ids;
    for (const Tileset& tileset : map.tilesets) {
        for (const auto& [index, info] : tileset.tiles) {
            if (info.properties.get_bool("in_front")) ids.push_back(tileset.first_id + index);
        }
    }
    return ids;
}

bool is_sorted_layer(const MapLayer& layer, const MapPlacementOptions& options) {
    return std::ranges::any_of(options.sorted_layers,
                               [&](const std::string& name) { return layer.is_called(name); });
}

double z_of_layer(const Map& map, std::size_t index, const MapPlacementOptions& options) {
    if (is_sorted_layer(map.layers[index], options)) {
        index = map.layers.size() - 1;
        while (!is_sorted_layer(map.layers[index], options)) --index;
    }
    return options.z + static_cast<double>(index);
}

/// Such as `props/well#12`.
std::string object_label(const MapLayer& layer, const MapObject& object) {
    return fmt::format("{}/{}#{}", layer.name,
                       object.name.empty() ? object.class_name : object.name,
                       object.iid.empty() ? std::to_string(object.id) : object.iid);
}

/// Adds the things of one layer to a scene.
class LayerPlacer {
public:
    LayerPlacer(Scene& scene, const Map& map, std::size_t index, const MapPlacementOptions& options)
        : scene_(scene),
          map_(map),
          layer_(map.layers[index]),
          options_(options),
          origin_(to_vec2(options.position) + layer_.offset),
          z_(z_of_layer(map, index, options)),
          sorted_(is_sorted_layer(layer_, options)),
          visible_(shows_layer(options.content, layer_)) {}

    /// Notes each thing in `placed` as soon as it is in the scene.
    void place(PlacedLayer& placed, ObjectSprites& looks) {
        placed = {.name = layer_.name,
                  .path = layer_.path(),
                  .z = z_,
                  .position = nearest_pixel(origin_)};
        const Placement placement =
            on_layer(Placement{.position = placed.position, .paint = layer_.paint}, layer_.name);
        if (layer_.tiles && options_.parallax && layer_.parallax_scale != 1) {
            DistantLayer distant = distant_layer(map_, layer_);
            placed.tiles = scene_.place(std::move(distant.tiles), placement);
            scene_.edit(placed.tiles).position = options_.position + nearest_pixel(distant.offset);
        } else if (layer_.tiles) {
            placed.tiles = scene_.place(layer_.tiles, placement);
        }
        if (placed.tiles && sorted_) scene_.edit(placed.tiles).feet = 0;
        if (placed.tiles && options_.front_z) {
            scene_.edit(placed.tiles).effects =
                Effects{.front_tiles = tiles_in_front(map_), .front_z = *options_.front_z};
        }
        if (layer_.int_grid && options_.content.int_grid) {
            // These cells hold each value as a plain tile of its colour.
            placed.int_grid = scene_.place(collision_cells(layer_), placement);
        }
        if (!layer_.image.empty()) {
            placed.image = scene_.add(on_layer(Actor{.sprite = layer_.image,
                                                     .position = to_vec2(placed.position),
                                                     .paint = layer_.paint,
                                                     .repeat_x = layer_.repeat_x,
                                                     .repeat_y = layer_.repeat_y},
                                               layer_.name));
        }
        for (const std::size_t index : objects_in_draw_order(layer_)) {
            if (!shows(layer_.objects[index])) continue;
            const PlacedObject object = place_object(index, looks);
            if (object.actor || object.text || object.shape) placed.objects.push_back(object);
        }
    }

private:
    template <class Thing>
    [[nodiscard]] Thing on_layer(Thing thing, const std::string& name) const {
        thing.z = z_;
        thing.visible = visible_;
        thing.groups = options_.groups;
        thing.name = name;
        if (options_.parallax && layer_.parallax != Vec2{1, 1}) {
            thing.parallax = {layer_.parallax, map_.parallax_origin - to_vec2(options_.position)};
        }
        return thing;
    }

    [[nodiscard]] bool shows(const MapObject& object) const {
        const MapContent& content = options_.content;
        const bool kind_shown = map_.editor == Editor::ldtk         ? content.entities
                                : object.shape == ObjectShape::tile ? true
                                : object.shape == ObjectShape::text ? content.texts
                                                                    : content.shapes;
        return kind_shown && object.visible && content.objects.admits(object.name) &&
               !(options_.omit && options_.omit(object));
    }

    PlacedObject place_object(std::size_t index, ObjectSprites& looks) {
        const MapObject& object = layer_.objects[index];
        const std::string name = object_label(layer_, object);
        PlacedObject placed{.index = index};
        if (tile_id(object.tile) != 0) {
            Actor actor = looks.tile(object, layer_, origin_);
            if (sorted_ || options_.sort_by_feet.value_or(false))
                actor.feet = snap((1 - object.anchor.y) * object.size.y);
            if (!actor.sprite.empty()) placed.actor = scene_.add(on_layer(std::move(actor), name));
        } else if (object.shape == ObjectShape::text) {
            placed.text = scene_.add(on_layer(looks.text(object, layer_, origin_), name));
        } else {
            placed.shape = scene_.add(on_layer(looks.outline(object, layer_, origin_), name));
        }
        return placed;
    }

    Scene& scene_;
    const Map& map_;
    const MapLayer& layer_;
    const MapPlacementOptions& options_;
    Vec2 origin_;
    double z_;
    bool sorted_;
    bool visible_;
};

}  // namespace

bool shows_layer(const MapContent& content, const MapLayer& layer) {
    const bool kind_shown = layer.kind == LayerKind::tiles     ? content.tile_layers
                            : layer.kind == LayerKind::objects ? content.object_layers
                                                               : content.image_layers;
    return kind_shown && (layer.visible || content.ignore_visibility) &&
           content.layers.admits(layer.name, layer.groups);
}

bool NameFilter::admits(std::string_view name, std::span<const std::string> groups) const {
    const auto names_it = [&](const std::string& listed) {
        const std::string wanted = lower_case(listed);
        const auto is_group = [&](const std::string& group) {
            return lower_case(group) == wanted || lower_case(group) + '/' == wanted;
        };
        return lower_case(name) == wanted || std::ranges::any_of(groups, is_group);
    };
    return std::ranges::none_of(hide, names_it) &&
           (show.empty() || std::ranges::any_of(show, names_it));
}

const PlacedLayer* PlacedMap::find(std::string_view name) const noexcept {
    const auto found = std::ranges::find_if(
        layers, [&](const PlacedLayer& layer) { return layer.name == name || layer.path == name; });
    return found == layers.end() ? nullptr : &*found;
}

PlacedMap place_map(Scene& scene, const Map& map, const MapPlacementOptions& options) {
    PlacedMap placed;
    if (options.content.background) {
        for (Actor& actor : background_actors(map)) {
            actor.position += to_vec2(options.position);
            actor.z = options.z;
            actor.groups = options.groups;
            actor.name = map.name + "/background";
            placed.background.push_back(scene.add(std::move(actor)));
        }
    }
    ObjectSprites looks(map);
    try {
        for (std::size_t index = 0; index < map.layers.size(); ++index) {
            LayerPlacer(scene, map, index, options).place(placed.layers.emplace_back(), looks);
        }
    } catch (...) {
        remove_map(scene, placed);
        throw;
    }
    return placed;
}

void remove_map(Scene& scene, const PlacedMap& placed) {
    const auto remove = [&](auto... ids) {
        (..., (scene.contains(ids) ? scene.remove(ids) : void()));
    };
    for (const ActorId id : placed.background) remove(id);
    for (const PlacedLayer& layer : placed.layers) {
        remove(layer.tiles, layer.int_grid, layer.image);
        for (const PlacedObject& object : layer.objects)
            remove(object.actor, object.text, object.shape);
    }
}

}  // namespace rastile
