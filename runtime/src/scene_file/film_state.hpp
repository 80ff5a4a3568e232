#pragma once
#include <rastile/runtime/film.hpp>

#include <functional>
#include <vector>

#include "scene_file/film_collision.hpp"
#include "scene_file/film_effects.hpp"

namespace rastile {

using detail::FilmState;

/// Steady motion. A position is worked out from the frame number, so no error builds up.
struct Trajectory {
    Vec2 origin;
    Vec2 velocity;  ///< Pixels a frame.
    int since = 0;  ///< The frame at which it was at `origin`.

    [[nodiscard]] Vec2 at(int frame) const { return origin + velocity * (frame - since); }
};

template <class Thing>
struct Track {
    Id<Thing> id;  ///< Null once the thing is removed.
    Trajectory trajectory;
    bool collides = false;  ///< The collision world moves it, by the trajectory's velocity.
};

/// All the things of one kind in a film, in file order.
template <class Thing>
struct Tracks {
    std::vector<Track<Thing>> all;
    std::vector<std::uint32_t> moving;  ///< Indices of those with a velocity.
    bool moving_is_stale = true;
};

struct FilmEvent {
    int frame = 0;
    std::function<void(FilmState&)> apply;
};

struct detail::FilmState {
    Size size;
    int frames = 60;
    int frame = 0;
    Scene scene;
    FilmCollision collision;
    FilmEffects effects;
    std::vector<FilmMap> maps;
    std::vector<std::filesystem::path> dependencies;

    Tracks<Camera> cameras;
    Tracks<Actor> actors;
    Tracks<Text> texts;
    Tracks<Emitter> emitters;
    std::vector<FilmEvent> events;  ///< By frame, then in file order.
    std::size_t next_event = 0;

    /// Plays frame 0.
    [[nodiscard]] static Film start(std::unique_ptr<FilmState> film) {
        return Film(std::move(film));
    }

    template <class Thing>
    [[nodiscard]] Tracks<Thing>& tracks() {
        if constexpr (std::is_same_v<Thing, Camera>) {
            return cameras;
        } else if constexpr (std::is_same_v<Thing, Actor>) {
            return actors;
        } else if constexpr (std::is_same_v<Thing, Emitter>) {
            return emitters;
        } else {
            return texts;
        }
    }
};

/// Places every map of `world` and appends them to the film's. Several keep their distances,
/// so `spread_worlds` comes first.
void add_world(FilmState& film, World world, const std::string& name, MapPlacementOptions options);

}  // namespace rastile
