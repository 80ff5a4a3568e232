#include "collision/slider.hpp"

namespace rastile::collision {
namespace {

/// A push or a ride is handed on through this many actors.
constexpr int longest_chain = 16;

/// Why a body moves.
struct Cause {
    BodyIndex by = no_body;  ///< What carries or pushes it, if anything does.
    bool forced = false;     ///< It began with an unstoppable actor, so it pushes others.
    int depth = 0;
};

/// One move and all that follows from it.
class Motion {
public:
    Motion(State& state, Touches<TileTouch>& touches)
        : state_(state), touches_(touches), stack_(state.scratch.stack) {}

    /// Returns true if the body was stopped.
    bool move(Slider& slider, BodyIndex index, int axis, FixedPoint delta, Cause cause) {
        if (delta[axis] == 0) return false;
        const Direction direction{axis, delta[axis] > 0 ? 1 : -1};
        const bool affects_others = state_.bodies[index].solid && cause.depth < longest_chain;
        const Cause onward{index, cause.forced, cause.depth + 1};
        if (affects_others && cause.forced) {
            const Fixed most = world_edge - slider.box().low[axis] * direction.sign;
            push(direction,
                 slider.clearance_among_cells(direction,
                                              std::min(delta[axis] * direction.sign, most)),
                 onward);
        }
        const std::size_t first_rider = stack_.size();
        if (affects_others) stack_neighbours(index, upward, 1);

        const FixedPoint before = slider.box().low;
        const bool stopped = slider.slide(axis, delta);
        const FixedPoint after = slider.box().low;
        state_.place(index, after);

        for (std::size_t i = first_rider; i < stack_.size(); ++i) {
            carry(stack_[i], {after[0] - before[0], after[1] - before[1]}, onward);
        }
        stack_.resize(first_rider);
        return stopped;
    }

private:
    /// Adds to the stack the bodies that `index` can move and that lie within `distance` this way.
    void stack_neighbours(BodyIndex index, Direction direction, Fixed distance) {
        const Box box = state_.bodies[index].box();
        const auto before = std::ssize(stack_);
        state_.gather_bodies(box.ahead(direction, 0, distance), stack_);
        const auto unaffected = [&](BodyIndex other) {
            const Collider& collider = state_.details[other].collider;
            return collider.movement.unstoppable ||
                   !collider.filter.meets(state_.details[index].collider.filter) ||
                   box.gap_to(state_.bodies[other].box(), direction) < 0;
        };
        stack_.erase(std::remove_if(stack_.begin() + before, stack_.end(), unaffected),
                     stack_.end());
    }

    bool displace(BodyIndex index, int axis, Fixed distance, Cause cause) {
        FixedPoint delta{};
        delta[axis] = distance;
        Slider slider(state_, index, touches_, cause.by);
        return move(slider, index, axis, delta, cause);
    }

    void push(Direction direction, Fixed distance, Cause cause) {
        const bool one_way = state_.details[cause.by].collider.one_way;
        if (distance == 0 || (one_way && direction != upward)) return;
        const std::size_t first = stack_.size();
        stack_neighbours(cause.by, direction, distance);
        const Box box = state_.bodies[cause.by].box();
        for (std::size_t i = first; i < stack_.size(); ++i) {
            const BodyIndex other = stack_[i];
            const Fixed needed = distance - box.gap_to(state_.bodies[other].box(), direction);
            if (needed <= 0) continue;
            note_press(state_, other, cause.by, direction.heading());
            if (displace(other, direction.axis, needed * direction.sign, cause) && !one_way) {
                report_crush({state_.bodies[other].actor, state_.bodies[cause.by].actor,
                              direction.heading()});
            }
        }
        stack_.resize(first);
    }

    void carry(BodyIndex rider, FixedPoint delta, Cause cause) {
        BodyDetails& details = state_.details[rider];
        if (details.collider.movement.top_down || delta == FixedPoint{}) return;
        if (delta[0] != 0) {
            // Astride two platforms, it goes with the one that moves first.
            if (details.carried_tick == state_.tick && details.carrier != cause.by) return;
            state_.undo_log.record(state_, rider);
            details.carried_tick = state_.tick;
            details.carrier = cause.by;
        }
        cause.forced = false;
        if (delta[1] < 0) displace(rider, 1, delta[1], cause);
        displace(rider, 0, delta[0], cause);
        if (delta[1] > 0) displace(rider, 1, delta[1], cause);
    }

    void report_crush(const Crush& crush) {
        const auto same = [&](const Crush& c) {
            return c.actor == crush.actor && c.by == crush.by;
        };
        if (std::ranges::none_of(state_.new_crushes, same)) state_.new_crushes.push_back(crush);
    }

    State& state_;
    Touches<TileTouch>& touches_;
    std::vector<BodyIndex>& stack_;
};

}  // namespace

MoveResult move_body(State& state, BodyIndex index, FixedPoint delta, MoveOptions options,
                     Touches<TileTouch>& touches) {
    MoveResult result;
    Slider slider(state, index, touches);
    result.stuck = !slider.escape();
    if (!result.stuck) {
        state.place(index, slider.box().low);
        Motion motion(state, touches);
        const Cause cause{.forced = state.details[index].collider.movement.unstoppable};
        if (motion.move(slider, index, 0, delta, cause)) result.normal.x = delta[0] > 0 ? -1 : 1;
        if (options.drop_through) slider.drop_through();
        if (motion.move(slider, index, 1, delta, cause)) result.normal.y = delta[1] > 0 ? -1 : 1;
        if (delta[1] >= 0) slider.describe_ground(result);
    }
    result.position = state.bodies[index].shown;
    return result;
}

}  // namespace rastile::collision
