#include <rastile/runtime/film.hpp>

#include "scene_file/film_state.hpp"

namespace rastile {

FilmTrace Film::trace() const {
    FilmTrace trace;
    const Scene& scene = state_->scene;
    for (const Track<Actor>& track : state_->actors.all) {
        if (!track.id) continue;
        const Actor& actor = scene.get(track.id);
        trace.actors.push_back({actor.name, actor.position});
    }
    const FilmCollision& collision = state_->collision;
    const CollisionWorld* const world = state_->collision.world();
    if (world == nullptr) return trace;
    for (const TileContact& contact : world->tile_contacts()) {
        trace.tile_contacts.push_back(
            {collision.name_of(contact.actor), scene.get(contact.placement).name, contact});
    }
    for (const Contact& contact : world->contacts()) {
        trace.contacts.push_back(
            {collision.name_of(contact.first), collision.name_of(contact.second), contact.phase});
    }
    return trace;
}

}  // namespace rastile
