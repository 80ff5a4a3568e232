#pragma once
#include <rastile/tilemap/tile_policy.hpp>

namespace rastile {

/// How an actor slides along walls, slopes and corners.
struct Movement {
    /// For a top-down game. There are no floors: the actor slides along slanted walls in every
    /// direction, and moving platforms push it but do not carry it.
    bool top_down = false;
    // These three are each from 0 to 4096.
    int max_slope = 64;   ///< The steepest slope that is not a wall, as rise over run.
    int step_height = 0;  ///< In a side view, the highest ledge to walk up, in pixels.
    /// Corner correction: slip round a corner that is clipped by at most this many pixels. In a
    /// side view, only while moving up.
    int corner_nudge = 0;
    /// Passes through solids. With `Response::solid`, this makes a moving platform, which pushes
    /// other actors and can crush them.
    bool unstoppable = false;
};

/// An actor's collision box, and how it collides.
struct Collider {
    Rect box;  ///< Relative to the actor's position. Flips, scale and rotation do not affect it.
    /// How other actors collide with this one. Solids stop this actor whatever it is. A solid actor
    /// that moves carries those that stand on it.
    Response response = Response::trigger;
    bool one_way = false;  ///< With `solid`: a one-way platform, solid only from above.
    Filter filter;
    Movement movement;
};

struct MoveOptions {
    bool drop_through = false;  ///< Fall through the one-way platform that the actor stands on.
};

/// The result of `CollisionWorld::move_and_slide`.
struct MoveResult {
    Vec2 position;  ///< The actor's new position.
    /// The collision normal: on each axis -1, 0 or 1, pointing away from what was hit. At a
    /// ceiling, y is 1.
    Point normal;
    bool grounded = false;  ///< The actor is on the ground, and was not moving up.
    bool stuck = false;     ///< It started inside a solid, found no way out, and did not move.
    Vec2 ground_normal;     ///< If grounded: a unit vector, (0, -1) on level ground.
    /// The gap between a slope and the middle of the box's bottom edge, in pixels, since a box
    /// rests on its corner. Draw the actor this much lower to put its feet on the ground.
    int foot_gap = 0;
};

}  // namespace rastile
