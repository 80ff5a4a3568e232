#pragma once
#include <rastile/tilemap/tile_policy.hpp>

namespace rastile {

/// How an actor gets along what stops it.
struct Movement {
    /// Seen from above, nothing is a floor: the actor slides along slanted walls in every
    /// direction, and platforms push it but do not carry it.
    bool top_down = false;
    // These three are each from 0 to 4096.
    int max_slope = 64;    ///< Pixels of rise for one pixel of run. A steeper slope is a wall.
    int step_height = 0;   ///< Side view: walk up a ledge of at most this many pixels.
    int corner_nudge = 0;  ///< Slip round a corner that is clipped by at most this many pixels.
                           ///< In a side view, only on the way up.
    /// Nothing stops it. With `Response::solid`, this is a moving platform: it pushes actors
    /// out of its way, and can crush them.
    bool unstoppable = false;
};

/// An actor's part in collision.
struct Collider {
    Rect box;  ///< In pixels from the actor's position. Flips, scale and rotation leave it alone.
    /// What it is to other actors. Whatever this says, solids stop the actor itself. A solid actor
    /// that moves carries those that stand on it.
    Response response = Response::trigger;
    bool one_way = false;  ///< With `solid`: it stops only what comes down on it.
    Filter filter;
    Movement movement;
};

struct MoveOptions {
    bool drop_through = false;  ///< Fall through the one-way platform that the actor stands on.
};

/// How a move ended.
struct MoveResult {
    Vec2 position;  ///< The actor's.
    /// For each axis -1, 0 or 1, pointing away from what stopped the move: y is 1 at a ceiling.
    Point normal;
    bool grounded = false;  ///< It stands on something, and was not moving up.
    bool stuck = false;     ///< It began inside a solid, had no way out, and stayed there.
    Vec2 ground_normal;     ///< If grounded: a unit vector, (0, -1) on level ground.
    /// On a slope a box rests on its corner. This is how far the slope then lies below the middle
    /// of its bottom edge, in pixels: draw the actor this much lower to plant its feet.
    int foot_gap = 0;
};

}  // namespace rastile
