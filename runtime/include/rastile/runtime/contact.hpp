#pragma once
#include <rastile/runtime/actor.hpp>
#include <rastile/runtime/placement.hpp>
#include <rastile/tilemap/tile.hpp>
#include <rastile/tilemap/tile_policy.hpp>

namespace rastile {

/// Every `enter` is followed by exactly one `exit`, in the same step or in a later one.
enum class Phase : std::uint8_t { enter, stay, exit };

/// Two actors overlap, or one presses against the other.
struct Contact {
    ActorId first;  ///< The one whose collider was added first.
    ActorId second;
    Vec2 normal;  ///< Points from `second` to `first` if one stopped the other; else zero.
    Phase phase = Phase::enter;

    /// The one that is not `actor`; or no actor, if `actor` is neither.
    [[nodiscard]] constexpr ActorId other(ActorId actor) const {
        return actor == first ? second : actor == second ? first : ActorId{};
    }
    friend constexpr bool operator==(const Contact&, const Contact&) = default;
};

/// An actor overlaps a trigger cell, or presses against a solid one. An exit repeats what was
/// last true, so its actor or placement may be gone from the scene.
struct TileContact {
    ActorId actor;
    PlacementId placement;
    Point cell;
    Tile tile = no_tile;  ///< Of an IntGrid, the value.
    Response response = Response::solid;
    Phase phase = Phase::enter;
    Vec2 normal;  ///< A unit vector out of the solid. Zero for a trigger, and inside a solid.

    friend constexpr bool operator==(const TileContact&, const TileContact&) = default;
};

/// A solid actor pushed another against something that did not give way.
struct Crush {
    ActorId actor;
    ActorId by;
    Point direction;  ///< Of the push: -1 or 1 on one axis.
};

/// What a query looks for.
struct Query {
    std::uint32_t mask = 0xFFFFFFFF;  ///< The categories.
    bool solids = true;
    bool triggers = false;  ///< Actors are triggers, unless their colliders say otherwise.
    ActorId ignore;
};

/// What a query found: an actor, or a placement's cell.
struct Hit {
    ActorId actor;
    PlacementId placement;
    Point cell;
    Tile tile = no_tile;
    Response response = Response::solid;
    double distance = 0;  ///< Of a cast: the pixels travelled.
    Vec2 position;        ///< Of a cast: where the ray, or the box's top-left corner, stopped.
    Vec2 normal;          ///< Of a cast: a unit vector; zero if it began inside.
};

}  // namespace rastile
