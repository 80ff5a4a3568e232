#pragma once
#include <rastile/runtime/collision.hpp>
#include <rastile/runtime/film.hpp>

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/json.hpp"

namespace rastile {

/// The part of a film that collides. A film with no collider and no `solid` has no world.
class FilmCollision {
public:
    /// Reads the keys `solid`, `trigger`, `one_way`, `merge` and `map_collision` of the entry whose
    /// maps are those from `first` on.
    void read_maps(Scene& scene, Json entry, std::span<const FilmMap> maps, std::size_t first);
    void read_collider(Scene& scene, Json box, ActorId actor, Vec2 velocity);
    /// Adds the maps that were given no rules, if there is anything to meet them.
    void finish_reading(Scene& scene, std::span<const FilmMap> maps, bool wanted = false);

    [[nodiscard]] CollisionWorld* world() noexcept { return world_ ? &*world_ : nullptr; }

    /// As for any actor, a position holds in this frame, and a velocity counts from the next.
    void steer(ActorId actor, std::optional<Vec2> position, Vec2 velocity);
    void step();

    /// Of an actor with a collider, even once it is removed. Empty if the file did not make it.
    [[nodiscard]] std::string_view name_of(ActorId actor) const {
        const auto found = names_.find(actor);
        return found == names_.end() ? std::string_view() : found->second;
    }

private:
    CollisionWorld& open(Scene& scene);

    std::optional<CollisionWorld> world_;
    bool top_down_ = false;  ///< A map that is not orthogonal collides, and so has no floors.
    std::set<std::size_t> settled_maps_;  ///< By index: those that were added, or never will be.
    std::vector<std::pair<ActorId, Vec2>> next_velocities_;
    std::map<ActorId, std::string> names_;
};

}  // namespace rastile
