#pragma once
#include <rastile/runtime/contact.hpp>
#include <rastile/runtime/map_placement.hpp>
#include <rastile/runtime/scene.hpp>

#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace rastile {

class CollisionWorld;
namespace detail {
struct FilmState;
}  // namespace detail

/// A map in a scene file. A world adds one for each of its maps.
struct FilmMap {
    std::string name;  ///< The name that the scene file gives it, or else the map's own.
    Map map;
    PlacedMap placed;
};

/// The actors' positions and contacts in one frame of a scene file. The names are valid until the
/// film advances, or something is added to its scene.
struct FilmTrace {
    struct Place {
        std::string_view actor;
        Vec2 position;
    };
    struct TileEvent {
        std::string_view actor;
        std::string_view layer;
        TileContact contact;
    };
    struct PairEvent {
        std::string_view first;
        std::string_view second;
        Phase phase = Phase::enter;
    };

    std::vector<Place> actors;
    std::vector<TileEvent> tile_contacts;
    std::vector<PairEvent> contacts;
};

/// A player for a scene file: a scripted scene that runs the same way every time, at 60 frames a
/// second. `load_film` makes one.
class Film {
public:
    Film(Film&& other) noexcept;
    Film& operator=(Film&& other) noexcept;
    ~Film();

    /// The size of a frame, in pixels.
    [[nodiscard]] Size size() const noexcept;
    /// The number of frames; at least 1.
    [[nodiscard]] int frames() const noexcept;
    /// The current frame. A new film is at frame 0, with that frame's events applied.
    [[nodiscard]] int frame() const noexcept;
    /// The scene at the current frame, for a `Renderer`. Do not remove what the film added to it.
    [[nodiscard]] Scene& scene() noexcept;
    /// The first camera that is still in the scene, or a null id.
    [[nodiscard]] CameraId first_camera() const noexcept;

    /// Moves to the next frame. At the last frame it does nothing, and returns false.
    bool advance();

    /// The current positions and contacts. The cost depends on their number.
    [[nodiscard]] FilmTrace trace() const;
    /// The film's collision world, which lives as long as the film; null if it has neither a
    /// collider nor an orthogonal map. The first call adds the maps that the film itself did not
    /// need to collide with, and throws as `CollisionWorld::add` does.
    [[nodiscard]] CollisionWorld* collision();

    [[nodiscard]] std::span<const FilmMap> maps() const noexcept;
    /// The files that the scene file refers to, directly or not, each listed once.
    [[nodiscard]] std::span<const std::filesystem::path> dependencies() const noexcept;

private:
    friend struct detail::FilmState;

    explicit Film(std::unique_ptr<detail::FilmState> state);

    std::unique_ptr<detail::FilmState> state_;
};

/// Loads a scene file, and checks all its events, so that playing it cannot fail. Given a map or a
/// world, it makes a camera tour of it. Throws an `Error` that lists every error found.
[[nodiscard]] Film load_film(const std::filesystem::path& file, const LoadOptions& options = {});

}  // namespace rastile
