#pragma once
#include <optional>

#include "collision/state.hpp"

namespace rastile::collision {

/// Takes one body's box through the world, an axis at a time, and notes what it touches. The body
/// itself stays where it was until `State::place`.
class Slider {
public:
    Slider(State& state, BodyIndex index, Touches<TileTouch>& touches, BodyIndex ignored = no_body);

    [[nodiscard]] const Box& box() const noexcept { return box_; }

    /// Takes the shortest straight way out of any solid it is in. Returns false if there is none.
    bool escape();
    /// Goes as far as it can of `delta[axis]`, and returns true if something stopped it. The other
    /// axis only tells where the actor is heading.
    bool slide(int axis, FixedPoint delta);
    /// From now on, the one-way platform under the feet is not there.
    void drop_through() noexcept { drop_level_ = box_.high[1]; }
    /// How far it can go before it meets a cell, up to `distance`.
    [[nodiscard]] Fixed clearance_among_cells(Direction direction, Fixed distance);

    /// Fills in what `result` says about the ground.
    void describe_ground(MoveResult& result);
    /// Notes what it overlaps, and what it touches on the sides that were stopped, as live.
    void note_resting_touches();

private:
    struct Stop {
        Fixed distance = 0;
        bool wall = false;
        Fixed lift = 0;  ///< If no wall: the rise of the one-way slope that starts here.
    };

    [[nodiscard]] std::vector<Piece>& solids_in(const Box& area);
    [[nodiscard]] bool stops(const Piece& piece, const Box& box, Direction direction);
    [[nodiscard]] Stop sweep(const Box& box, Direction direction, Fixed distance);
    [[nodiscard]] std::span<const Piece> touching(Direction direction);
    [[nodiscard]] std::optional<Fixed> clearance(Box box, Direction direction, Fixed most);

    [[nodiscard]] int climbable_rise(Point normal) const;
    [[nodiscard]] Fixed one_way_lift(const Piece& piece, Direction direction) const;
    [[nodiscard]] int sidestep_allowance(Direction direction, Direction aside, FixedPoint delta);
    [[nodiscard]] std::optional<int> downhill_drop(Direction direction);

    bool travel(Direction direction, Fixed distance, FixedPoint delta);
    bool sidestep(Direction direction, FixedPoint delta);
    void advance(Direction direction, Fixed distance);
    void note(const Piece& piece, Point normal, bool live);

    State& state_;
    BodyIndex index_;
    const Movement& movement_;
    Touches<TileTouch>& touches_;
    Sieve sieve_;
    Box box_;
    std::optional<Fixed> drop_level_;
};

/// Notes that `body` was stopped by `other`, or pushed by it, along `normal`.
void note_press(State& state, BodyIndex body, BodyIndex other, Point normal);

}  // namespace rastile::collision
