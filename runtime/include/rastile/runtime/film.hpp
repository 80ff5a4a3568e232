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

/// A map that a film shows. A world gives one for each of its maps.
struct FilmMap {
    std::string name;  ///< The one that the scene file gives it, or else the map's own.
    Map map;
    PlacedMap placed;
};

/// Where a film's actors are in one frame, and what they touched. Names are valid until the film
/// advances, or something is added to its scene.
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

/// A scene that plays by itself, the same way every time, at 60 frames a second.
/// `load_film` makes one.
class Film {
public:
    Film(Film&& other) noexcept;
    Film& operator=(Film&& other) noexcept;
    ~Film();

    /// Of a frame, in pixels.
    [[nodiscard]] Size size() const noexcept;
    /// At least 1.
    [[nodiscard]] int frames() const noexcept;
    /// The frame that `scene()` stands at. A new film is at 0, with that frame's events applied.
    [[nodiscard]] int frame() const noexcept;
    /// Draw it with a `Renderer`. Whatever the film itself added must stay in it.
    [[nodiscard]] Scene& scene() noexcept;
    /// The first that is still in the scene, or none.
    [[nodiscard]] CameraId first_camera() const noexcept;

    /// Goes to the next frame. At the last one it does nothing, and gives false.
    bool advance();

    /// Costs the actors and the contacts.
    [[nodiscard]] FilmTrace trace() const;
    /// Null if it has neither a collider nor an orthogonal map. It lasts as long as the film. The
    /// first call adds the maps that had nothing to meet, and throws as `CollisionWorld::add` does.
    [[nodiscard]] CollisionWorld* collision();

    [[nodiscard]] std::span<const FilmMap> maps() const noexcept;
    /// The other files that it was made from, each once.
    [[nodiscard]] std::span<const std::filesystem::path> dependencies() const noexcept;

private:
    friend struct detail::FilmState;

    explicit Film(std::unique_ptr<detail::FilmState> state);

    std::unique_ptr<detail::FilmState> state_;
};

/// Reads a scene file, and checks all its events, so that playing it cannot fail. Given a map or a
/// world instead, it makes a camera tour of it. Throws an `Error` that lists every error found.
[[nodiscard]] Film load_film(const std::filesystem::path& file, const LoadOptions& options = {});

}  // namespace rastile
