#include "scene_file/film_collision.hpp"

#include <utility>
#include "tilemap/collision_names.hpp"

namespace rastile {
namespace {

/// Returns an error from the collision world the place of the value that caused it.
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

}  // namespace

CollisionWorld& FilmCollision::open(Scene& scene) {
    return world_ ? *world_ : world_.emplace(scene);
}

void FilmCollision::read_maps(Scene& scene, Json entry, std::span<const FilmMap> maps,
                              std::size_t first) {
    std::vector<const Map*> own;
    for (const FilmMap& one : maps.subspan(first)) own.push_back(&one.map);
    CollisionRules rules;
    bool named = false;
    for (const auto& [key, names] : {std::pair{"solid", &rules.solid},
                                     {"trigger", &rules.trigger},
                                     {"one_way", &rules.one_way}}) {
        named = named || entry[key];
        for (const Json name : entry[key].items()) {
            const std::string& word = names->emplace_back(name.as_string());
            blaming(name, [&] { check_name(word, own); });
        }
    }
    rules.from_map = entry["map_collision"].bool_or(!named);
    if (!named && !entry["map_collision"]) return;
    for (std::size_t index = first; index < maps.size(); ++index) {
        settled_maps_.insert(index);
        const FilmMap& one = maps[index];
        blaming(entry,
                [&] { open(scene).add(one.map, one.placed, rules_known_to(one.map, rules)); });
    }
}

void FilmCollision::read_collider(Scene& scene, Json box, ActorId actor, Vec2 velocity) {
    const Collider collider{box.as_rect()};
    blaming(box, [&] { open(scene).add(actor, collider); });
    names_[actor] = scene.get(actor).name;
    steer(actor, std::nullopt, velocity);
}

void FilmCollision::finish_reading(Scene& scene, std::span<const FilmMap> maps, bool wanted) {
    if (!world_ && !wanted) return;
    for (std::size_t index = 0; index < maps.size(); ++index) {
        if (!settled_maps_.insert(index).second) continue;
        const FilmMap& one = maps[index];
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
