#pragma once
#include <rastile/runtime/actor.hpp>
#include <rastile/runtime/placement.hpp>
#include <rastile/tilemap/tile.hpp>
#include <rastile/tilemap/tile_policy.hpp>

namespace rastile {

/// Whether a contact began, continued or ended in this step. Every `enter` is followed by exactly
/// one `exit`, in the same step or a later one.
enum class Phase : std::uint8_t { enter, stay, exit };

/// A contact between two actors: they overlap, or one presses against the other.
struct Contact {
    ActorId first;  ///< The one whose collider was added first.
    ActorId second;
    Vec2 normal;  ///< Points from `second` to `first` if one stopped the other; else zero.
    Phase phase = Phase::enter;

    /// The other actor of the two; or a null id, if `actor` is neither.
    [[nodiscard]] constexpr ActorId other(ActorId actor) const {
        return actor == first ? second : actor == second ? first : ActorId{};
    }
    friend constexpr bool operator==(const Contact&, const Contact&) = default;
};

/// A contact between an actor and a cell: it overlaps a trigger, or presses against a solid. An
/// `exit` repeats the contact's last values, so its actor or placement may have been removed. With
/// `TilePolicy::region`, it is with a whole stretch of cells, and names the one where it began.
struct TileContact {
    ActorId actor;
    PlacementId placement;
    Point cell;
    Tile tile = no_tile;  ///< On an IntGrid layer, the value.
    Response response = Response::solid;
    Phase phase = Phase::enter;
    Vec2 normal;  ///< A unit vector out of the solid. Zero for a trigger, and inside a solid.

    friend constexpr bool operator==(const TileContact&, const TileContact&) = default;
};

/// A moving solid pushed an actor against something that did not give way.
struct Crush {
    ActorId actor;
    ActorId by;
    Point direction;  ///< The direction of the push: -1 or 1 on one axis.
};

/// A filter for queries and casts.
struct Query {
    std::uint32_t mask = 0xFFFFFFFF;  ///< The collision categories to look for.
    bool solids = true;
    bool triggers = false;  ///< Actors are triggers, unless their colliders say otherwise.
    ActorId ignore;
};

/// A result of a query or a cast: an actor, or a cell of a placement.
struct Hit {
    ActorId actor;
    PlacementId placement;
    Point cell;
    Tile tile = no_tile;
    Response response = Response::solid;
    double distance = 0;  ///< For a cast: the pixels travelled.
    Vec2 position;        ///< For a cast: where the ray, or the box's top-left corner, stopped.
    Vec2 normal;          ///< For a cast: a unit vector; zero if it started inside.
};

}  // namespace rastile
