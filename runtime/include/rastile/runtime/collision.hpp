#pragma once
#include <rastile/runtime/collider.hpp>
#include <rastile/runtime/contact.hpp>
#include <rastile/runtime/scene.hpp>
#include <rastile/tilemap/collision_rules.hpp>

#include <memory>
#include <optional>
#include <span>

namespace rastile {

struct PlacedMap;

namespace collision {
struct State;
}

/// Collision detection and response between a scene's actors and tiles.
///
/// In each tick, move actors with `move_and_slide` or give them a velocity, call `step` once, and
/// read the contacts. The world stays in sync with the scene: whatever is removed from the scene
/// stops colliding, edited tiles and moved placements take effect at once, and setting an actor's
/// position in the scene teleports it.
///
/// A call that throws has changed nothing. The codes are `stale-id`, `no-collider` (the actor or
/// placement was not added), `bad-argument` (such as a number that is not finite) and
/// `too-many-contacts` (see `step`).
class CollisionWorld {
public:
    /// `scene` must not be moved or destroyed while the world is in use.
    explicit CollisionWorld(Scene& scene);
    CollisionWorld(CollisionWorld&& other) noexcept;
    CollisionWorld& operator=(CollisionWorld&& other) noexcept;
    ~CollisionWorld();

    /// Adds the solid and trigger tiles of a map that `place_map` put in the scene. The cost does
    /// not depend on the number of tiles, except that an IntGrid layer is copied; its contacts name
    /// the placement of that layer's tiles. Also throws `unknown-layer` and
    /// `bad-collision-property`.
    void add(const Map& map, const PlacedMap& placed, const CollisionRules& rules = {});
    /// Makes a placement's tiles collide, or replaces its policies.
    void add(PlacementId placement, TilePolicies policies);
    /// Sets how every tile with this id collides.
    void set_tile_policy(PlacementId placement, std::uint32_t tile_id, TilePolicy policy);
    /// Sets how one cell collides, whichever tile is in it. `std::nullopt` removes the override.
    void set_cell_policy(PlacementId placement, Point cell, std::optional<TilePolicy> policy);
    /// The cells that collide for a placement: its own tilemap, or an IntGrid layer's values.
    [[nodiscard]] Tilemap& cells(PlacementId placement);
    /// Stops a placement from colliding, if it did. It stays in the scene.
    void remove(PlacementId placement);

    /// Gives an actor a collider, or replaces the one it has. The box is 1 to 65536 pixels a
    /// side.
    void add(ActorId actor, const Collider& collider);
    /// Removes an actor's collider, if it has one. The actor stays in the scene.
    void remove(ActorId actor);
    [[nodiscard]] bool contains(ActorId actor) const noexcept;
    /// An actor's collider. The reference is valid until the next call that is not const.
    [[nodiscard]] const Collider& collider(ActorId actor) const;

    /// Moves an actor by `delta` pixels at once, x first and then y, and stops it flush against
    /// solids. It never tunnels through a wall. The cost depends on the cells crossed.
    MoveResult move_and_slide(ActorId actor, Vec2 delta, MoveOptions options = {});
    /// Sets the pixels that each `step` moves the actor. Hitting a wall does not change it.
    void set_velocity(ActorId actor, Vec2 velocity);
    [[nodiscard]] Vec2 velocity(ActorId actor) const;
    /// Moves an actor without colliding on the way, and ends its contacts.
    void teleport(ActorId actor, Vec2 position);

    /// Moves the actors that have a velocity, solid ones first, and updates the contacts with all
    /// that has touched since the last step. Once its lists have grown, it allocates nothing.
    ///
    /// Throws `too-many-contacts` if more than a million pairs of actors touch, as 1,415 on one
    /// spot do. A world of over 62,500 colliders may have 16 pairs for each. The tick is then still
    /// open, so the game can remove some and step again.
    void step();

    /// The collision events of the last step. They do not change until the next step, even if
    /// actors are edited or removed. They are ordered by when the actors and placements were added,
    /// and cells row by row.
    [[nodiscard]] std::span<const Contact> contacts() const noexcept;
    [[nodiscard]] std::span<const TileContact> tile_contacts() const noexcept;
    [[nodiscard]] std::span<const Crush> crushes() const noexcept;

    /// Finds the cells and then the actors at a point or in a box, in the same order as contacts.
    /// The result is valid until the next call of either.
    [[nodiscard]] std::span<const Hit> query_point(Vec2 point, const Query& query = {});
    [[nodiscard]] std::span<const Hit> query_box(Vec2 corner, Size size, const Query& query = {});
    /// Ray cast and box cast: the first hit on the way from `from` to `from + delta`. A one-way
    /// platform is hit only from above. The cost depends on the distance to the hit.
    [[nodiscard]] std::optional<Hit> cast_ray(Vec2 from, Vec2 delta, const Query& query = {});
    [[nodiscard]] std::optional<Hit> cast_box(Vec2 corner, Size size, Vec2 delta,
                                              const Query& query = {});

private:
    friend struct collision::State;

    std::unique_ptr<collision::State> state_;
};

}  // namespace rastile
