#pragma once
#include "coast.hpp"

namespace foxlight {

/// The hero. Its position is between its feet, and speeds are in pixels a tick.
class Fox {
public:
    static constexpr int most_hearts = 3;

    explicit Fox(Coast& coast);

    void update();
    /// Throws it upward, whether or not `jump` is held.
    void bounce(double speed);
    /// Takes a heart, unless it has just lost one. With none left, it soon wakes at `home`.
    void hurt(Vec2 from);
    /// Fills its hearts, and makes `place` its home.
    void rest_at(Vec2 place);

    [[nodiscard]] ActorId actor() const { return animator_.actor(); }
    [[nodiscard]] Vec2 position() const { return coast_.scene.get(actor()).position; }
    [[nodiscard]] int facing() const { return facing_; }
    [[nodiscard]] int hearts() const { return hearts_; }
    [[nodiscard]] bool is_falling() const { return velocity_.y > 0; }

private:
    void steer(const Input& input);
    void rise_or_sink(const Input& input);
    void move(bool drop_through);
    void animate();

    Coast& coast_;
    Animator animator_;
    Vec2 home_;
    Vec2 velocity_;
    MoveResult last_move_{.grounded = true};
    int facing_ = 1;
    int hearts_ = most_hearts;
    bool swimming_ = false;
    bool jumping_ = false;  ///< Letting go of `jump` cuts the rise short.
    // Ticks that are left.
    int jump_wanted_ = 0;
    int jump_allowed_ = 0;
    int safe_ = 0;
    int dazed_ = 0;
};

}  // namespace foxlight
