#include "scene_file/film_collision.hpp"

#include <utility>
#include "tilemap/collision_names.hpp"

namespace rastile {
namespace {

/// Gives an error from the collision world the place of the value that caused it.
template <class Action>
void blaming(Json value, const Action& action) {
    try {
        action();
    } catch (const Error& error) {
        const Diagnostic& first = error.diagnostics().front();
        if (first.where.line != 0) throw;
        value.fail(first.code == "bad-argument" ? "bad-value" : first.code, first.message,
                   first.remedy);
    }
}

bool has_slanted_ground(const Map& map, const CollisionRules& rules) {
    return map.projection.orientation != Orientation::orthogonal &&
           std::ranges::any_of(map.layers, [&](const MapLayer& layer) {
               return any_collides(layer_policies(map, layer, rules));
           });
}

}  // namespace

CollisionWorld& FilmCollision::open(Scene& scene) {
    return world_ ? *world_ : world_.emplace(scene);
}

void FilmCollision::read_maps(Scene& scene, Json entry, std::span<const FilmMap> maps,
                              std::size_t first) {
    std::vector<const Map*> own;
    for (const FilmMap& one : maps.subspan(first)) own.push_back(&one.map);
    CollisionRules rules;
    const bool named = entry["solid"] || entry["trigger"] || entry["one_way"];
    for (const auto& [key, names] : {std::pair{"solid", &rules.solid},
                                     {"trigger", &rules.trigger},
                                     {"one_way", &rules.one_way},
                                     {"merge", &rules.merge}}) {
        for (const Json name : entry[key].items()) {
            const std::string& word = names->emplace_back(name.as_string());
            blaming(name, [&] { check_name(word, own); });
        }
    }
    rules.from_map = entry["map_collision"].bool_or(!named);
    if (!named && !entry["map_collision"] && !entry["merge"]) return;
    for (std::size_t index = first; index < maps.size(); ++index) {
        settled_maps_.insert(index);
        const FilmMap& one = maps[index];
        blaming(entry, [&] {
            const CollisionRules known = rules_known_to(one.map, rules);
            open(scene).add(one.map, one.placed, known);
            top_down_ = top_down_ || has_slanted_ground(one.map, known);
        });
    }
}

void FilmCollision::read_collider(Scene& scene, Json box, ActorId actor, Vec2 velocity) {
    const Collider collider{.box = box.as_rect(), .movement = {.top_down = top_down_}};
    blaming(box, [&] { open(scene).add(actor, collider); });
    names_[actor] = scene.get(actor).name;
    steer(actor, std::nullopt, velocity);
}

void FilmCollision::finish_reading(Scene& scene, std::span<const FilmMap> maps, bool wanted) {
    if (!world_ && !wanted) return;
    for (std::size_t index = 0; index < maps.size(); ++index) {
        if (!settled_maps_.insert(index).second) continue;
        const FilmMap& one = maps[index];
        // Any other collides only on request.
        if (one.map.projection.orientation != Orientation::orthogonal) continue;
        open(scene).add(one.map, one.placed);
    }
}

void FilmCollision::steer(ActorId actor, std::optional<Vec2> position, Vec2 velocity) {
    if (position) {
        world()->teleport(actor, *position);
        world()->set_velocity(actor, {});
    }
    next_velocities_.emplace_back(actor, velocity);
}

void FilmCollision::step() {
    if (!world_) return;
    world_->step();
    for (const auto& [actor, velocity] : next_velocities_) {
        if (world_->contains(actor)) world_->set_velocity(actor, velocity);
    }
    next_velocities_.clear();
}

}  // namespace rastile
