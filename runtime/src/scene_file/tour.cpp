#include "scene_file/tour.hpp"

#include <utility>

#include "runtime/spread_worlds.hpp"
#include "scene_file/film_state.hpp"

namespace rastile {

Film make_tour(World world) {
    constexpr Size view{480, 270};
    spread_worlds(world);
    Rect bounds;
    for (const Map& map : world.maps) {
        bounds =
            bounds.united(map_bounds(map).moved(world.maps.size() > 1 ? map.position : Point{}));
    }
    const Vec2 first = to_vec2(bounds.origin());
    const Vec2 last = to_vec2({bounds.right() - view.width, bounds.bottom() - view.height});
    const Vec2 centre = to_vec2(snap((first + last) * 0.5));

    auto film = std::make_unique<FilmState>();
    film->size = view;
    film->frames = 240;
    add_world(*film, std::move(world), {}, {});
    film->cameras.all.push_back({film->scene.add(Camera{.position = centre}), {centre}});

    const Trajectory legs[] = {
        {centre, {2, 0}, 30},
        {centre + Vec2{120, 0}, {0, 2}, 90},
        {centre + Vec2{120, 120}, {-2, -2}, 150},
        {first, {}, 210},
        {last, {}, 225},
    };
    for (const Trajectory& leg : legs) {
        const auto begin_leg = [leg](FilmState& state) {
            Track<Camera>& camera = state.cameras.all.front();
            camera.trajectory = leg;
            state.scene.edit(camera.id).position = leg.origin;
            state.cameras.moving_is_stale = true;
        };
        film->events.push_back({leg.since, begin_leg});
    }
    return FilmState::start(std::move(film));
}

}  // namespace rastile
