#include <rastile/runtime/film.hpp>

#include <algorithm>
#include <utility>

#include "scene/tick_time.hpp"
#include "scene_file/film_state.hpp"

namespace rastile {
namespace {

template <class Thing>
void list_moving(Tracks<Thing>& tracks) {
    tracks.moving.clear();
    tracks.moving.reserve(tracks.all.size());
    for (std::uint32_t index = 0; index < tracks.all.size(); ++index) {
        const Track<Thing>& track = tracks.all[index];
        if (track.id && !track.collides && track.trajectory.velocity != Vec2{})
            tracks.moving.push_back(index);
    }
    tracks.moving_is_stale = false;
}

template <class Thing>
void follow_trajectories(FilmState& film) {
    Tracks<Thing>& tracks = film.tracks<Thing>();
    if (tracks.moving_is_stale) list_moving(tracks);
    for (const std::uint32_t index : tracks.moving) {
        const auto& [id, trajectory, collides] = tracks.all[index];
        if constexpr (std::is_same_v<Thing, Actor>) {
            film.scene.move(id, trajectory.at(film.frame));
        } else {
            film.scene.edit(id).position = trajectory.at(film.frame);
        }
    }
}

void play_frame(FilmState& film) {
    constexpr int frames_per_second = 60;
    film.scene.set_time_ms(tick_time_ms(film.frame, frames_per_second));
    while (film.next_event < film.events.size() &&
           film.events[film.next_event].frame == film.frame) {
        film.events[film.next_event++].apply(film);
    }
    follow_trajectories<Camera>(film);
    follow_trajectories<Actor>(film);
    follow_trajectories<Text>(film);
    follow_trajectories<Emitter>(film);
    film.effects.play(film.scene, film.frame);
    film.collision.step();
}

}  // namespace

void add_world(FilmState& film, World world, const std::string& name, MapPlacementOptions options) {
    film.dependencies.insert(film.dependencies.end(), world.dependencies.begin(),
                             world.dependencies.end());
    const Point position = options.position;
    const bool several = world.maps.size() > 1;
    std::ranges::stable_sort(world.maps, {}, &Map::depth);
    int depth = world.maps.empty() ? 0 : world.maps.front().depth;
    double next_floor_z = options.z;
    for (Map& map : world.maps) {
        if (several) options.position = position + map.position;
        if (std::exchange(depth, map.depth) != map.depth) options.z = next_floor_z;
        next_floor_z = std::max(next_floor_z, options.z + static_cast<double>(map.layers.size()));
        PlacedMap placed = place_map(film.scene, map, options);
        std::string map_name = name.empty() ? map.name : name;
        film.maps.push_back({std::move(map_name), std::move(map), std::move(placed)});
    }
}

Film::Film(std::unique_ptr<FilmState> state) : state_(std::move(state)) {
    auto& files = state_->dependencies;
    std::sort(files.begin(), files.end());
    files.erase(std::unique(files.begin(), files.end()), files.end());
    play_frame(*state_);
}

Film::Film(Film&& other) noexcept = default;
Film& Film::operator=(Film&& other) noexcept = default;
Film::~Film() = default;

Size Film::size() const noexcept {
    return state_->size;
}

int Film::frames() const noexcept {
    return state_->frames;
}

int Film::frame() const noexcept {
    return state_->frame;
}

Scene& Film::scene() noexcept {
    return state_->scene;
}

CameraId Film::first_camera() const noexcept {
    for (const Track<Camera>& camera : state_->cameras.all) {
        if (camera.id) return camera.id;
    }
    return {};
}

bool Film::advance() {
    if (state_->frame + 1 == state_->frames) return false;
    ++state_->frame;
    play_frame(*state_);
    return true;
}

CollisionWorld* Film::collision() {
    state_->collision.finish_reading(state_->scene, state_->maps, true);
    return state_->collision.world();
}

std::span<const FilmMap> Film::maps() const noexcept {
    return state_->maps;
}

std::span<const std::filesystem::path> Film::dependencies() const noexcept {
    return state_->dependencies;
}

}  // namespace rastile
