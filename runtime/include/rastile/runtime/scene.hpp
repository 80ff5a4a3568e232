#pragma once
#include <rastile/runtime/actor.hpp>
#include <rastile/runtime/camera.hpp>
#include <rastile/runtime/placement.hpp>
#include <rastile/runtime/shape.hpp>
#include <rastile/runtime/text.hpp>
#include <rastile/tilemap/tilemap.hpp>

#include <cstdint>
#include <memory>

namespace rastile {

namespace detail {
class SceneState;
}  // namespace detail

/// What is to be drawn: placed tilemaps, actors, texts and shapes, by z and then in the order
/// they were added; and the cameras that look at them. With no camera, the frame shows the world
/// from (0, 0).
///
/// `Thing` is `Placement`, `Actor`, `Text`, `Shape` or `Camera`. Using the id of a removed thing,
/// or one from another scene, throws `stale-id`. Values are checked when they are drawn. No call's
/// cost follows the number of things, except that a camera is looked for among the cameras.
///
/// A scene belongs to one thread at a time. One that was moved from can only be assigned to.
class Scene {
public:
    Scene();
    Scene(Scene&& other) noexcept;
    Scene& operator=(Scene&& other) noexcept;
    ~Scene();

    /// Shows a tilemap. Edits to it appear in the next frame, in every scene that shows it.
    /// Throws `bad-argument` on a null one.
    PlacementId place(std::shared_ptr<Tilemap> tilemap, Placement placement = {});
    PlacementId place(Tilemap tilemap, Placement placement = {});
    /// The reference is valid until something is added or removed.
    [[nodiscard]] const std::shared_ptr<Tilemap>& tilemap(PlacementId id) const;

    ActorId add(Actor actor);
    TextId add(Text text);
    ShapeId add(Shape shape);
    CameraId add(Camera camera);

    /// False for an id that is null, stale or from another scene.
    template <class Thing>
    [[nodiscard]] bool contains(Id<Thing> id) const noexcept;

    /// The reference is valid, and shows every change, until something is added or removed.
    template <class Thing>
    [[nodiscard]] const Thing& get(Id<Thing> id) const;

    /// For changing a thing: `scene.edit(hero).flip = Flip::horizontal`. Use the reference at once,
    /// and ask again for later changes. The next frame compares by value, so storing what was
    /// already there costs no drawing.
    template <class Thing>
    [[nodiscard]] Thing& edit(Id<Thing> id);

    /// An actor's position, in pixels. For a crowd these two are much cheaper than `get` and
    /// `edit`, and cheapest for an actor that has been through neither.
    [[nodiscard]] Vec2 position(ActorId id) const;
    void move(ActorId id, Vec2 position);

    /// Frees the thing and all that was kept for drawing it.
    template <class Thing>
    void remove(Id<Thing> id);

    [[nodiscard]] Color background() const noexcept;
    /// Black at first.
    void set_background(Color color) noexcept;

    /// The clock that every animation and palette cycle follows. It is 0 until it is set.
    [[nodiscard]] std::int64_t time_ms() const noexcept;
    void set_time_ms(std::int64_t time_ms) noexcept;

private:
    friend class detail::SceneState;

    std::unique_ptr<detail::SceneState> state_;
};

}  // namespace rastile
