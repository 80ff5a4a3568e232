#pragma once
#include <rastile/runtime/actor.hpp>
#include <rastile/runtime/camera.hpp>
#include <rastile/runtime/particles.hpp>
#include <rastile/runtime/placement.hpp>
#include <rastile/runtime/shape.hpp>
#include <rastile/runtime/text.hpp>
#include <rastile/tilemap/tilemap.hpp>

#include <concepts>
#include <cstdint>
#include <memory>

namespace rastile {

namespace detail {
class SceneState;
}  // namespace detail

/// Everything to be drawn: tile layers (placements), actors, texts, shapes and particle emitters,
/// and the cameras that look at them. They are drawn by z, and then in the order they were added.
/// With no camera, the frame shows the world from (0, 0).
///
/// Below, `Thing` is `Placement`, `Actor`, `Text`, `Shape`, `Emitter` or `Camera`. Using a removed
/// id, or one from another scene, throws `stale-id`. Values are checked when they are drawn. Every
/// call takes constant time, except that finding a camera searches the cameras, and an emitter
/// costs the particles that are born.
///
/// Use a scene from one thread at a time. A moved-from scene can only be assigned to.
class Scene {
public:
    Scene();
    Scene(Scene&& other) noexcept;
    Scene& operator=(Scene&& other) noexcept;
    ~Scene();

    /// Adds a tilemap as a layer. Edits to it appear in the next frame, in every scene that shows
    /// it. Throws `bad-argument` if it is null.
    PlacementId place(std::shared_ptr<Tilemap> tilemap, Placement placement = {});
    PlacementId place(Tilemap tilemap, Placement placement = {});
    /// A placement's tilemap. The reference is valid until something is added or removed.
    [[nodiscard]] const std::shared_ptr<Tilemap>& tilemap(PlacementId id) const;

    ActorId add(Actor actor);
    TextId add(Text text);
    ShapeId add(Shape shape);
    CameraId add(Camera camera);
    /// A template, so that `add({.sprite = ...})` can only mean an actor.
    template <std::same_as<Emitter> Thing>
    EmitterId add(Thing emitter);

    /// Makes a burst of particles, at the emitter's position or at another.
    void emit(EmitterId id, int count, std::optional<Vec2> position = {});

    /// False for an id that is null, stale or from another scene.
    template <class Thing>
    [[nodiscard]] bool contains(Id<Thing> id) const noexcept;

    /// Read access. The reference stays valid and current until something is added or removed.
    template <class Thing>
    [[nodiscard]] const Thing& get(Id<Thing> id) const;

    /// Write access: `scene.edit(hero).flip = Flip::horizontal`. Do not keep the reference; call
    /// `edit` again for later changes. Writing the value that was already there costs no drawing.
    template <class Thing>
    [[nodiscard]] Thing& edit(Id<Thing> id);

    /// Gets and sets an actor's position. With many actors these are much faster than `get` and
    /// `edit`, and fastest for an actor that neither was ever called on.
    [[nodiscard]] Vec2 position(ActorId id) const;
    void move(ActorId id, Vec2 position);

    /// Removes it from the scene, and frees what was cached for drawing it.
    template <class Thing>
    void remove(Id<Thing> id);

    [[nodiscard]] Color background() const noexcept;
    /// The background colour; black by default.
    void set_background(Color color) noexcept;

    /// The scene's clock, which drives every animation, palette cycle and particle. It is 0 until
    /// it is set. Setting it back removes all particles.
    [[nodiscard]] std::int64_t time_ms() const noexcept;
    void set_time_ms(std::int64_t time_ms) noexcept;

private:
    friend class detail::SceneState;

    std::unique_ptr<detail::SceneState> state_;
};

}  // namespace rastile
