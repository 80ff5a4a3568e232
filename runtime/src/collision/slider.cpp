#include "collision/slider.hpp"

namespace rastile::collision {
namespace {

/// Pixels along `aside` that a surface gives way for each pixel along `direction`; 0 if it does
/// not.
int give_per_pixel(Point normal, Direction direction, Direction aside) {
    return aside.of(normal) > 0 ? ceil_div(std::abs(direction.of(normal)), aside.of(normal)) : 0;
}

/// The shift that leads out of something, and the way.
struct Shift {
    Direction direction;
    std::optional<Fixed> distance;
};

/// Neither of two equal ones, since choosing would favour a side.
Shift shorter_shift(Shift a, Shift b) {
    if (a.distance == b.distance) return {};
    return a.distance && (!b.distance || *a.distance < *b.distance) ? a : b;
}

}  // namespace

void note_press(State& state, BodyIndex body, BodyIndex other, Point normal) {
    if (state.details[body].collider.response == Response::none) return;
    if (state.pair_touches.items().size() > state.most_pair_touches) return;
    state.pair_touches.add({std::min(body, other), std::max(body, other),
                            body < other ? normal : -normal,
                            state.bodies[body].teleports + state.bodies[other].teleports});
}

Slider::Slider(State& state, BodyIndex index, Touches<TileTouch>& touches, BodyIndex ignored)
    : state_(state),
      index_(index),
      movement_(state.details[index].collider.movement),
      touches_(touches),
      sieve_{.filter = state.details[index].collider.filter, .ignored = {index, ignored}},
      box_(state.bodies[index].box()) {
    state.undo_log.record(state, index);
}

std::vector<Piece>& Slider::solids_in(const Box& area) {
    state_.scratch.pieces.clear();
    if (!movement_.unstoppable) state_.gather(area, sieve_, state_.scratch.pieces);
    return state_.scratch.pieces;
}

bool Slider::stops(const Piece& piece, const Box& box, Direction direction) {
    if (box.gap_to(piece.box, direction) < 0) return false;
    if (!piece.one_way) return true;
    return direction == downward && piece.box.low[1] != drop_level_ &&
           !state_.top_is_covered(piece, box, sieve_);
}

Slider::Stop Slider::sweep(const Box& box, Direction direction, Fixed distance) {
    // In strides, so that nothing is read far behind the first wall.
    constexpr Fixed longest_stride = 4096 * one_pixel;
    Stop stop{distance};
    for (Fixed done = 0, stride = 64 * one_pixel; done < stop.distance;) {
        const Fixed end = std::min(done + stride, distance);
        for (const Piece& piece : solids_in(box.ahead(direction, done, end))) {
            const Fixed gap = box.gap_to(piece.box, direction);
            if (gap < 0 || gap > stop.distance) continue;
            const bool wall = stops(piece, box, direction);
            const Fixed lift = wall ? 0 : one_way_lift(piece, direction);
            if (!wall && lift == 0) continue;
            if (gap < stop.distance) stop = {gap};
            stop = {gap, stop.wall || wall, std::max(stop.lift, lift)};
        }
        done = end;
        stride = std::min(stride * 2, longest_stride);
    }
    return stop;
}

std::span<const Piece> Slider::touching(Direction direction) {
    std::vector<Piece>& pieces = solids_in(box_.ahead(direction, 0, 1));
    std::erase_if(pieces, [&](const Piece& piece) { return !stops(piece, box_, direction); });
    return pieces;
}

/// The least shift of `box` this way, up to `most`, after which it overlaps no solid.
std::optional<Fixed> Slider::clearance(Box box, Direction direction, Fixed most) {
    for (Fixed shift = 0; shift <= most;) {
        Fixed further = 0;
        for (const Piece& piece : solids_in(box)) {
            if (!piece.one_way) further = std::max(further, -piece.box.gap_to(box, direction));
        }
        if (further == 0) return shift;
        shift += further;
        box = box.moved(direction, further);
    }
    return std::nullopt;
}

/// The rise for a pixel of run; 0 if the surface is level, or too steep to walk on.
int Slider::climbable_rise(Point normal) const {
    const int rise = give_per_pixel(normal, rightward, upward);
    return rise <= movement_.max_slope ? rise : 0;
}

Fixed Slider::one_way_lift(const Piece& piece, Direction direction) const {
    if (direction.axis != 0 || !piece.slanted() || movement_.top_down) return 0;
    const Box first_column = piece.box.ahead(direction.opposite(), -one_pixel, 0);
    const Point normal = piece.normal(first_column, downward);
    const Fixed lift = box_.high[1] - piece.box.low[1];
    return direction.of(normal) < 0 && lift <= climbable_rise(normal) * one_pixel ? lift : 0;
}

/// The pixels by which a move that is stopped on `direction` may shift along `aside` to go on.
int Slider::sidestep_allowance(Direction direction, Direction aside, FixedPoint delta) {
    const bool opposed = delta[aside.axis] * aside.sign < 0;
    const bool climbing = !movement_.top_down && aside == upward;
    const bool falling = !movement_.top_down && direction == downward;
    if (opposed && !climbing && !falling) return 0;
    int most = climbing ? movement_.step_height : 0;
    if (movement_.top_down || direction == upward) most = movement_.corner_nudge;
    if (!state_.features.slopes) return most;

    for (const Piece& piece : touching(direction)) {
        const Point normal = piece.normal(box_, direction);
        const int give = give_per_pixel(normal, direction, aside);
        // A fall slides off what is too steep to walk on, and rests on anything else.
        if (falling && (normal.x == 0 || climbable_rise(normal) > 0 || piece.one_way)) return 0;
        const bool follows = movement_.top_down || direction.axis == 0;
        if (falling || (follows && give <= movement_.max_slope)) most = std::max(most, give);
    }
    return most;
}

bool Slider::sidestep(Direction direction, FixedPoint delta) {
    const auto shift_toward = [&](int sign) {
        const Direction aside{1 - direction.axis, sign};
        const Fixed most = sidestep_allowance(direction, aside, delta) * one_pixel;
        const auto distance = most > 0 ? clearance(box_.ahead(direction, 0, 1), aside, most) : 0;
        if (!distance || *distance == 0 || sweep(box_, aside, *distance).wall) return Shift{};
        return Shift{aside, distance};
    };
    const Shift shift = shorter_shift(shift_toward(-1), shift_toward(1));
    if (!shift.distance) return false;
    const Box shifted = box_.moved(shift.direction, *shift.distance);
    if (sweep(shifted, direction, 1).wall) return false;
    advance(shift.direction, *shift.distance);
    return true;
}

void Slider::note(const Piece& piece, Point normal, bool live) {
    if (piece.layer == nullptr) return note_press(state_, index_, piece.body, normal);
    touches_.add({index_, piece.layer->serial, piece.cell, normal, piece.layer->placement,
                  piece.tile, state_.bodies[index_].teleports, piece.response, live,
                  piece.shape->region});
}

void Slider::advance(Direction direction, Fixed distance) {
    if (distance == 0) return;
    const Box next = box_.moved(direction, distance);
    if (state_.features.triggers) {
        const Sieve triggers{sieve_.filter, true, false, true, false};
        state_.gather(box_.united(next), triggers, state_.scratch.pieces);
        for (const Piece& piece : state_.scratch.pieces) note(piece, {}, false);
    }
    box_ = next;
}

/// Each round gains at least one unit, and at least a pixel among cells.
bool Slider::travel(Direction direction, Fixed distance, FixedPoint delta) {
    while (distance > 0) {
        const Stop stop = sweep(box_, direction, distance);
        advance(direction, stop.distance);
        distance -= stop.distance;
        if (stop.wall) {
            if (sidestep(direction, delta)) continue;
            for (const Piece& piece : touching(direction))
                note(piece, piece.normal(box_, direction), false);
            state_.bodies[index_].pressed |= direction.bit();
            return true;
        }
        if (stop.lift == 0) continue;
        const bool fits = !sweep(box_, upward, stop.lift).wall &&
                          !sweep(box_.moved(upward, stop.lift), direction, 1).wall;
        if (fits) advance(upward, stop.lift);
        advance(direction, 1);
        --distance;
    }
    return false;
}

/// Nothing in the air. On the ground, how many pixels it may fall away within the next one.
std::optional<int> Slider::downhill_drop(Direction direction) {
    std::optional<int> drop;
    for (const Piece& piece : touching(downward)) {
        const Point normal = piece.normal(box_, downward);
        drop = std::max(drop.value_or(0), direction.of(normal) > 0 ? climbable_rise(normal) : 0);
    }
    return drop;
}

bool Slider::slide(int axis, FixedPoint delta) {
    const Direction direction{axis, delta[axis] > 0 ? 1 : -1};
    Fixed distance =
        std::min(delta[axis] * direction.sign, world_edge - box_.low[axis] * direction.sign);
    // While the feet are on the ground, they follow it one column of pixels at a time.
    const bool walks = axis == 0 && delta[1] >= 0 && !movement_.top_down && state_.features.slopes;
    while (walks && distance > 0 && downhill_drop(direction)) {
        const Fixed heel = box_.side(direction.opposite()) * direction.sign;
        const Fixed to_next_column = one_pixel - floor_mod(heel, one_pixel);
        if (distance < to_next_column) break;
        if (travel(direction, to_next_column - 1, delta)) return true;
        const Fixed drop = downhill_drop(direction).value_or(0) * one_pixel;
        if (travel(direction, 1, delta)) return true;
        distance -= to_next_column;
        if (drop == 0) continue;
        const Stop ground = sweep(box_, downward, drop + 1);
        if (ground.wall) advance(downward, ground.distance);
    }
    return travel(direction, distance, delta);
}

bool Slider::escape() {
    if (clearance(box_, upward, 0)) return true;
    const auto out = [&](Direction direction) {
        return Shift{direction, clearance(box_, direction,
                                          box_.high[direction.axis] - box_.low[direction.axis])};
    };
    Shift best = out(upward);
    for (const Shift& other : {shorter_shift(out(leftward), out(rightward)), out(downward)}) {
        if (other.distance && (!best.distance || *other.distance < *best.distance)) best = other;
    }
    if (best.distance) advance(best.direction, *best.distance);
    return best.distance.has_value();
}

Fixed Slider::clearance_among_cells(Direction direction, Fixed distance) {
    sieve_.actors = false;
    const Stop stop = sweep(box_, direction, distance);
    sieve_.actors = true;
    return stop.wall ? stop.distance : distance;
}

void Slider::describe_ground(MoveResult& result) {
    int steepest = 0;
    for (const Piece& piece : touching(downward)) {
        const Point normal = piece.normal(box_, downward);
        const int rise = climbable_rise(normal);
        if (normal.x != 0 && rise == 0 && result.normal.y == 0) continue;
        result.grounded = true;
        steepest = std::max(steepest, rise);
        const Vec2 unit = unit_vector(normal);
        if (unit.y < result.ground_normal.y) result.ground_normal = unit;
    }
    if (steepest == 0) return;
    const Fixed half_width = (box_.high[0] - box_.low[0]) / 2;
    Box foot = box_;
    foot.low[0] += half_width - 1;
    foot.high[0] -= half_width - 1;
    const Stop ground = sweep(foot, downward, (half_width + 2 * one_pixel) * steepest);
    if (ground.wall) result.foot_gap = pixel_at(ground.distance);
}

void Slider::note_resting_touches() {
    sieve_.actors = false;
    for (const Direction direction : all_ways) {
        if ((state_.bodies[index_].pressed & direction.bit()) == 0) continue;
        for (const Piece& piece : touching(direction))
            note(piece, piece.normal(box_, direction), true);
    }
    const Sieve overlapped{sieve_.filter, true, !movement_.unstoppable, true, false};
    state_.gather(box_, overlapped, state_.scratch.pieces);
    for (const Piece& piece : state_.scratch.pieces) {
        if (!piece.one_way) note(piece, {}, true);
    }
}

}  // namespace rastile::collision
