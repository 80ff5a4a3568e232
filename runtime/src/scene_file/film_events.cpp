#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "core/spelling.hpp"
#include "scene_file/film_reader.hpp"

namespace rastile {
namespace {

[[noreturn]] void fail_on_name(Json name, std::string_view kind,
                               const std::vector<std::string_view>& known) {
    name.fail("unknown-name", fmt::format("there is no {} {}", kind, in_quotes(name.as_string())),
              known.empty() ? fmt::format("declare the {}, with that name", kind)
                            : suggest(name.as_string(), known));
}

template <class Thing>
struct ThingEvent {
    std::size_t track = 0;
    std::vector<Change<Thing>> changes;
    std::vector<EffectChange> effects;
    std::optional<Vec2> position;
    std::optional<Vec2> velocity;
    bool remove = false;
    int burst = 0;  ///< Particles to emit, once the rest is done.

    void operator()(FilmState& film) const {
        Tracks<Thing>& tracks = film.tracks<Thing>();
        auto& [id, trajectory, collides] = tracks.all[track];
        if (velocity || remove) tracks.moving_is_stale = true;
        if (remove) {
            film.scene.remove(std::exchange(id, {}));
            return;
        }
        Thing& thing = film.scene.edit(id);
        for (const Change<Thing>& change : changes) change(thing);
        if constexpr (takes_effects<Thing>) film.effects.start(film.scene, id, effects, film.frame);
        if (position || velocity) steer(film, thing);
        if constexpr (std::is_same_v<Thing, Emitter>)
            film.scene.emit(id, burst, trajectory.at(film.frame));
    }

    void steer(FilmState& film, Thing& thing) const {
        auto& [id, trajectory, collides] = film.tracks<Thing>().all[track];
        trajectory = {position.value_or(trajectory.at(film.frame)),
                      velocity.value_or(trajectory.velocity), film.frame};
        if constexpr (std::is_same_v<Thing, Actor>) {
            if (collides) return film.collision.steer(id, position, trajectory.velocity);
        }
        thing.position = trajectory.origin;
    }
};

template <class Thing>
struct LayerEvent {
    Id<Thing> id;
    std::vector<Change<Thing>> changes;
    std::vector<EffectChange> effects;

    void operator()(FilmState& film) const {
        for (const Change<Thing>& change : changes) change(film.scene.edit(id));
        film.effects.start(film.scene, id, effects, film.frame);
    }
};

}  // namespace

void FilmReader::read_events(Json list) {
    // They are read in the order they are played, so that each is checked against its own past.
    std::vector<std::pair<int, Json>> events;
    read_each(list, [&](Json event) {
        events.emplace_back(event["frame"].as_int(0, film_->frames - 1), event);
    });
    std::stable_sort(events.begin(), events.end(),
                     [](const auto& a, const auto& b) { return a.first < b.first; });
    for (const auto& event : events) {
        attempt(errors_, [&] { read_event(event.second, event.first); });
    }
}

void FilmReader::read_event(Json event, int frame) {
    const std::size_t errors_before = errors_.size();
    if (event["camera"]) {
        read_thing_event<Camera>(event, frame, "camera");
    } else if (event["actor"]) {
        read_thing_event<Actor>(event, frame, "actor");
    } else if (event["text"]) {
        read_thing_event<Text>(event, frame, "text");
    } else if (event["emitter"]) {
        read_thing_event<Emitter>(event, frame, "emitter");
    } else if (event["layer"]) {
        // A map that failed to load would only add false errors about its layers.
        if (maps_are_whole_) read_layer_event(event, frame);
    } else {
        event.allow_keys({"frame", "camera", "actor", "text", "emitter", "layer", "map", "position",
                          "velocity", "set", "fill", "tile", "value", "color", "emit", "remove"});
        event.fail("missing-key", "this event does not say what it changes",
                   R"(add "camera", "actor", "text", "emitter" or "layer", with a name)");
    }
    const std::size_t naming_keys = event["map"] ? 3 : 2;
    if (event.members().size() <= naming_keys && errors_.size() == errors_before) {
        event.fail("missing-key", "this event changes nothing",
                   R"(add what it sets, such as "position")");
    }
}

template <class Thing>
void FilmReader::read_thing_event(Json event, int frame, std::string_view kind) {
    Cast<Thing>& cast = std::get<Cast<Thing>>(casts_);
    const Json name = event[kind];
    const auto found = cast.find(name.as_string());
    if (found == cast.end()) {
        std::vector<std::string_view> known;
        for (const auto& member : cast) known.push_back(member.first);
        fail_on_name(name, kind, known);
    }
    Role<Thing>& role = found->second;
    if (role.removed_at >= 0) {
        name.fail("unknown-name",
                  fmt::format("the {} {} was removed in frame {}", kind, in_quotes(found->first),
                              role.removed_at),
                  "move this event before the removal, or delete it");
    }

    ThingEvent<Thing> action{role.track};
    std::vector<std::string_view> keys{"frame", kind, "position", "velocity", "remove"};
    if (takes_effects<Thing>) keys.emplace_back("effects");
    if (std::is_same_v<Thing, Emitter>) keys.emplace_back("emit");
    action.changes = read_fields(event, role.thing, std::move(keys));
    action.effects = read_effects_of(event, role.thing);
    if (event["position"]) action.position = event["position"].as_vec2();
    if (event["velocity"]) action.velocity = event["velocity"].as_vec2();
    if (std::is_same_v<Thing, Emitter>)
        action.burst = event["emit"].int_or(0, 0, Emitter::greatest_capacity);
    action.remove = event["remove"].bool_or(false);
    if (action.remove) role.removed_at = frame;
    film_->events.push_back({frame, std::move(action)});
}

void FilmReader::read_layer_event(Json event, int frame) {
    const LayerRef target = find_layer(event["layer"], event["map"]);
    if (const ActorId id = target.placed->image) {
        Actor& image = image_layers_.try_emplace(id, film_->scene.get(id)).first->second;
        auto changes =
            read_fields(event, image, {"frame", "layer", "map", "effects"}, image_layer_fields());
        film_->events.push_back(
            {frame, LayerEvent<Actor>{id, std::move(changes), read_effects_of(event, image)}});
        return;
    }
    const PlacementId id = target.placed->tiles;
    LayerRole& role = layers_.try_emplace(id, LayerRole{film_->scene.get(id)}).first->second;
    auto changes = read_fields(event, role.placement,
                               {"frame", "layer", "map", "set", "fill", "tile", "effects"});
    auto effects =
        read_effects_of(event, role.placement, *film_->scene.tilemap(id), role.new_tiles);
    if (!changes.empty() || !effects.empty()) {
        film_->events.push_back(
            {frame, LayerEvent<Placement>{id, std::move(changes), std::move(effects)}});
    }
    if (event["set"] || event["fill"] || event["tile"])
        read_cell_edit(event, frame, *target.layer, role);
}

void FilmReader::read_cell_edit(Json event, int frame, const MapLayer& layer, LayerRole& role) {
    const Json set = event["set"];
    if (static_cast<bool>(set) == static_cast<bool>(event["fill"])) {
        event.fail(set ? "bad-value" : "missing-key", R"(a "tile" needs one of "set" and "fill")",
                   R"(give "set": [x, y] or "fill": [x, y, width, height], in cells)");
    }
    const auto tile = static_cast<Tile>(event["tile"].as_int64(0, UINT32_MAX));
    if (tile_id(tile) != 0 && find_tile(layer.tiles->sheets(), tile).sheet == nullptr) {
        event["tile"].fail("unknown-tile",
                           fmt::format("no tileset of the map has the tile {}", tile_id(tile)),
                           "give a gid of that map, or 0 to empty the cell");
    }
    const Rect area = set ? Rect::at(set.as_point(), {1, 1}) : event["fill"].as_rect();
    const Rect bounds = layer.tiles->bounds();
    if (set && !bounds.contains(area)) {
        set.fail("outside-map",
                 fmt::format("the cell ({}, {}) is outside the layer {}", area.x, area.y,
                             in_quotes(layer.name)),
                 fmt::format("give a cell from ({}, {}) to ({}, {})", bounds.x, bounds.y,
                             bounds.right() - 1, bounds.bottom() - 1));
    }
    if (area.intersected(bounds).area() > assets_.limits().cells) {
        event["fill"].fail("limit-exceeded",
                           fmt::format("this fills more than {} cells", assets_.limits().cells),
                           "fill less, or raise the limit with --max-cells");
    }
    if (role.new_tiles.insert(tile).second && role.placement.effects) {
        try {
            validate_effects(role.placement, *layer.tiles, role.new_tiles, film_->size);
        } catch (const Error& error) {
            role.new_tiles.erase(tile);
            const Diagnostic& fault = error.diagnostics().front();
            event["tile"].fail(fault.code, fault.message, fault.remedy);
        }
    }
    const auto apply = [tiles = layer.tiles, area, tile](FilmState&) { tiles->fill(area, tile); };
    film_->events.push_back({frame, apply});
}

FilmReader::LayerRef FilmReader::find_layer(Json layer_name, Json map_name) const {
    const std::string_view wanted = layer_name.as_string();
    std::vector<std::string_view> map_names;
    std::vector<std::string_view> layer_names;
    std::vector<LayerRef> found;
    bool map_found = false;
    for (const FilmMap& shown : film_->maps) {
        map_names.push_back(shown.name);
        const std::string_view chosen = map_name.string_or(shown.name);
        if (chosen != shown.name && chosen != shown.map.name) continue;
        map_found = true;
        for (std::size_t index = 0; index < shown.map.layers.size(); ++index) {
            const MapLayer& layer = shown.map.layers[index];
            const PlacedLayer& placed = shown.placed.layers[index];
            if (!placed.tiles && !placed.image) continue;
            layer_names.push_back(layer.name);
            if (layer.is_called(wanted)) found.push_back({&layer, &placed});
        }
    }
    if (map_name && !map_found) fail_on_name(map_name, "map", map_names);
    if (found.empty()) fail_on_name(layer_name, "tile or image layer", layer_names);
    const auto is_image = [](const LayerRef& one) { return !one.placed->tiles; };
    if (!std::ranges::all_of(found, is_image)) std::erase_if(found, is_image);
    if (found.size() > 1) {
        layer_name.fail("ambiguous-name",
                        fmt::format("{} layers are named {}", found.size(), in_quotes(wanted)),
                        R"(give each map a "name" and the event a "map"; within one map, write )"
                        R"(the layer's path through its groups, as "house/roof")");
    }
    return found.front();
}

}  // namespace rastile
