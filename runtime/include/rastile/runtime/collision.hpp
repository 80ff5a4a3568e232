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

/// Moves a scene's actors among its tiles and each other, and tells what they touched.
///
/// In each tick, move actors with `move_and_slide` or give them a velocity, call `step` once, and
/// read the events. The world follows the scene: what is removed there stops colliding and its
/// contacts end, an edited tile or a moved placement counts at once, and an actor's position that
/// is set there is a teleport.
///
/// A call that throws has changed nothing. The codes are `stale-id`, `no-collider` (the actor or
/// placement was not added), `bad-argument` (such as a number that is not finite) and
/// `unsupported-projection` (tiles collide on orthogonal maps only).
class CollisionWorld {
public:
    /// `scene` must stay where it is for as long as the world is used.
    explicit CollisionWorld(Scene& scene);
    CollisionWorld(CollisionWorld&& other) noexcept;
    CollisionWorld& operator=(CollisionWorld&& other) noexcept;
    ~CollisionWorld();

    /// Takes the solid and trigger tiles of a map that `place_map` put in the scene. Also throws
    /// `unknown-layer` and `bad-collision-property`. No tile is read; an IntGrid is copied, and its
    /// contacts name the placement of its layer's tiles.
    void add(const Map& map, const PlacedMap& placed, const CollisionRules& rules = {});
    /// Makes a placement's tiles collide, or replaces its policies.
    void add(PlacementId placement, TilePolicies policies);
    /// Sets the policy of every tile with this id.
    void set_tile_policy(PlacementId placement, std::uint32_t tile_id, TilePolicy policy);
    /// Overrides the policy of whatever tile is in one cell; `std::nullopt` ends the override.
    void set_cell_policy(PlacementId placement, Point cell, std::optional<TilePolicy> policy);
    /// The cells that collide for a placement: its own tilemap, or an IntGrid layer's values.
    [[nodiscard]] Tilemap& cells(PlacementId placement);
    /// Leaves it in the scene. Does nothing if it was not added.
    void remove(PlacementId placement);

    /// Gives an actor a collider, or replaces the one it has. The box is 1 to 65536 pixels a side.
    void add(ActorId actor, const Collider& collider);
    /// Leaves it in the scene. Does nothing if it was not added.
    void remove(ActorId actor);
    [[nodiscard]] bool contains(ActorId actor) const noexcept;
    /// Valid until the next call that is not const.
    [[nodiscard]] const Collider& collider(ActorId actor) const;

    /// Moves an actor now by `delta` pixels, x first and then y, and stops it flush against
    /// solids. No speed passes a wall. The cost follows the cells crossed.
    MoveResult move_and_slide(ActorId actor, Vec2 delta, MoveOptions options = {});
    /// Has every `step` move the actor by this many pixels. Walls do not change a velocity.
    void set_velocity(ActorId actor, Vec2 velocity);
    [[nodiscard]] Vec2 velocity(ActorId actor) const;
    /// Puts an actor somewhere without touching what lies between, and ends its contacts.
    void teleport(ActorId actor, Vec2 position);

    /// Moves the actors that have a velocity, solid ones first, and turns all that was touched
    /// since the last step into events. Once the lists have grown, it allocates nothing.
    void step();

    /// The events of the last step. They stay as they are until the next, whatever is edited or
    /// removed meanwhile. Actors and placements come in the order they were added, and cells row
    /// by row.
    [[nodiscard]] std::span<const Contact> contacts() const noexcept;
    [[nodiscard]] std::span<const TileContact> tile_contacts() const noexcept;
    [[nodiscard]] std::span<const Crush> crushes() const noexcept;

    /// The cells, then the actors, that hold a point or overlap a box, in the order of events.
    /// Valid until the next of these two queries.
    [[nodiscard]] std::span<const Hit> query_point(Vec2 point, const Query& query = {});
    [[nodiscard]] std::span<const Hit> query_box(Vec2 corner, Size size, const Query& query = {});
    /// The first thing on the straight way from `from` to `from + delta`. A one-way platform is
    /// met only from above. The cost follows the length of the way, up to that thing.
    [[nodiscard]] std::optional<Hit> cast_ray(Vec2 from, Vec2 delta, const Query& query = {});
    [[nodiscard]] std::optional<Hit> cast_box(Vec2 corner, Size size, Vec2 delta,
                                              const Query& query = {});

private:
    friend class CollisionOverlay;

    std::unique_ptr<collision::State> state_;
};

}  // namespace rastile
