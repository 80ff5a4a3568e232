#pragma once
#include "look.hpp"

namespace rainbell {

class Area;

/// Pip, who walks, talks and swings an umbrella.
class Hero {
public:
    Hero(Area& area, Vec2 position);

    void update();
    /// Costs a heart and throws Pip back, unless that has just happened.
    void hurt(Vec2 from);

    [[nodiscard]] ActorId actor() const { return actor_; }
    /// Of the feet.
    [[nodiscard]] Vec2 position() const;
    /// One of the four directions.
    [[nodiscard]] Vec2 facing() const { return direction(heading_); }

private:
    void walk();
    void act();
    void swing();
    [[nodiscard]] Rect reach(int distance, int side) const;

    Area& area_;
    ActorId actor_;
    Animator animator_;
    ActorId umbrella_;
    ActorId swish_;
    ActorId prompt_;
    double heading_ = 90;  ///< Degrees clockwise from the right.
    Vec2 knock_;
    int swing_ticks_ = 0;
    int safe_ticks_ = 0;
};

}  // namespace rainbell
