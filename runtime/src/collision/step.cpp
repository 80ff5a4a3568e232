#include "collision/slider.hpp"
#include "scene/scene_state.hpp"

namespace rastile::collision {
namespace {

/// Room for a usual number of events, so that the first wall met costs no allocation.
void reserve_events(State& state) {
    const std::size_t room = 2 * state.bodies.capacity() + 16;
    state.tile_contacts.reserve(room);
    state.held_tiles.reserve(room);
    state.scratch.held_tiles.reserve(room);
    state.contacts.reserve(room);
    state.held_pairs.reserve(room);
    state.scratch.held_pairs.reserve(room);
    state.pair_touches.reserve(room);
}

void move_solids(State& state) {
    if (state.solid_count == 0) return;
    for (BodyIndex index = 0; index < state.bodies.size(); ++index) {
        if (state.bodies[index].solid) state.refresh(index);
    }
    for (BodyIndex index = 0; index < state.bodies.size(); ++index) {
        const Body& body = state.bodies[index];
        if (!body.solid || !body.has_velocity()) continue;
        move_body(state, index, body.velocity, {}, state.tile_touches);
    }
}

void forget_changed_cells(State& state) {
    for (const Rect area : state.changed.areas()) {
        for (Body& body : state.bodies) {
            if (body.cells.pixels().overlaps(area)) body.cells.cell = {};
        }
    }
    state.changed.clear();
}

bool is_near_solid_actor(State& state, const Box& area) {
    std::vector<BodyIndex>& near = state.scratch.candidates;
    near.clear();
    state.gather_bodies(area, near);
    return std::ranges::any_of(near, [&](BodyIndex index) { return state.bodies[index].solid; });
}

/// Moves a body whose way holds nothing but plain walls. Gives false for any other.
bool move_simply(State& state, BodyIndex index, Rect& swept_pixels) {
    Body& body = state.bodies[index];
    if (body.solid || body.pressed != 0) return false;
    Box swept = body.box();
    for (const int axis : {0, 1}) {
        swept.low[axis] += std::min<Fixed>(body.velocity[axis], 0);
        swept.high[axis] += std::max<Fixed>(body.velocity[axis], 0);
    }
    ++swept.high[1];  // The feet may follow a slope that they only touch.
    swept_pixels = swept.pixels();
    Neighbourhood& cells = body.cells;
    if (!cells.covers(swept_pixels) && !survey(state, index, swept_pixels, cells)) return false;
    const std::uint64_t bits = cells.bits(swept_pixels);
    if ((cells.intricate & bits) != 0) return false;
    if (state.solid_count != 0 && is_near_solid_actor(state, swept)) return false;

    if ((cells.walls & bits) == 0) {
        body.corner = {body.corner[0] + body.velocity[0], body.corner[1] + body.velocity[1]};
    } else if (!body.plain || !slide_among_walls(state, index, body, state.scratch.body_touches)) {
        return false;
    }
    if (body.has_velocity()) state.scene.move(body.actor, body.shown = body.position());
    return true;
}

void move_in_full(State& state, BodyIndex index) {
    const Body& body = state.bodies[index];
    Touches<TileTouch>& touches = state.scratch.body_touches;
    if (!body.solid && body.has_velocity()) move_body(state, index, body.velocity, {}, touches);
    Slider(state, index, touches).note_resting_touches();
    touches.sort();
}

void report_tiles(State& state, Body& body, std::span<const TileTouch> held) {
    body.held_count = 0;
    const auto emit = [&](const TileTouch& touch, Phase phase) {
        const Point normal = touch.normal;
        const bool is_unit = std::abs(normal.x) + std::abs(normal.y) <= 1;
        state.tile_contacts.push_back({body.actor, touch.placement, touch.cell, touch.tile,
                                       touch.response, phase,
                                       is_unit ? to_vec2(normal) : unit_vector(normal)});
        if (phase == Phase::exit || !touch.live) return;
        state.scratch.held_tiles.push_back(touch);
        ++body.held_count;
    };
    compare_touches<TileTouch>(
        held, state.scratch.body_touches.items(), [&](const TileTouch&) { return body.teleports; },
        emit);
    state.scratch.body_touches.clear();
}

/// Moves the bodies that are not solid, and makes every body's tile events. Gives, for each, pixels
/// around all the places it has been in this tick.
void move_and_report_tiles(State& state, std::span<Rect> swept) {
    state.tile_touches.sort();
    std::span<const TileTouch> earlier = state.tile_touches.items();
    const TileTouch* held = state.held_tiles.data();
    Touches<TileTouch>& touches = state.scratch.body_touches;
    for (BodyIndex index = 0; index < swept.size(); ++index) {
        Body& body = state.bodies[index];
        // Actors lie too far apart in memory for the processor to see the next one coming.
        if (const std::size_t ahead = index + 8; ahead < swept.size()) {
            __builtin_prefetch(state.scene.state().position_of(state.bodies[ahead].actor));
        }
        const bool present = state.refresh(index);
        const bool has_moved = differ(body.start, body.corner);
        const bool simple = present && move_simply(state, index, swept[index]);
        if (present && !simple) move_in_full(state, index);
        if (has_moved || !simple) {
            swept[index] = body.box().united(Box::at(body.start, body.offsets.size())).pixels();
        }
        if (!earlier.empty() && earlier.front().body == index) {
            for (; !earlier.empty() && earlier.front().body == index;
                 earlier = earlier.subspan(1)) {
                touches.add(earlier.front());
            }
            touches.sort();
        }
        if ((body.held_count | touches.items().size()) == 0) continue;
        const std::span<const TileTouch> was(held, body.held_count);
        held += was.size();
        report_tiles(state, body, was);
    }
    state.held_tiles.swap(state.scratch.held_tiles);
    state.scratch.held_tiles.clear();
    state.tile_touches.clear();
}

/// A press lasts for as long as the two boxes lie side by side.
void mark_lasting_presses(State& state) {
    for (PairTouch& touch : state.pair_touches.items()) {
        const Body& first = state.bodies[touch.first];
        const Body& second = state.bodies[touch.second];
        const Way way{touch.normal.x != 0 ? 0 : 1, -(touch.normal.x + touch.normal.y)};
        touch.live = !first.removed && !second.removed &&
                     touch.teleports == first.teleports + second.teleports &&
                     first.box().gap_to(second.box(), way) == 0 &&
                     first.box().overlaps_on(1 - way.axis, second.box());
    }
}

void note_overlap(State& state, BodyIndex low, BodyIndex high) {
    const Body& first = state.bodies[low];
    const Body& second = state.bodies[high];
    if (first.removed || second.removed) return;
    const bool live = first.box().overlaps(second.box());
    if (!live) {
        const auto relative = [&](int axis) {
            return first.corner[axis] - first.start[axis] - second.corner[axis] +
                   second.start[axis];
        };
        const Passage passage(Box::at(first.start, first.offsets.size()),
                              {relative(0), relative(1)},
                              Box::at(second.start, second.offsets.size()));
        if (!passage.overlaps()) return;
    }
    const Collider& a = state.details[low].collider;
    const Collider& b = state.details[high].collider;
    if (a.response == Response::none || b.response == Response::none || !a.filter.meets(b.filter) ||
        (first.solid && a.one_way) || (second.solid && b.one_way)) {
        return;
    }
    // What a solid stops went round it, whatever the straight line says.
    const auto went_round = [](const Body& solid, const Collider& other, const Body& mover) {
        return solid.solid && !other.movement.unstoppable && differ(mover.start, mover.corner);
    };
    if (!live && (went_round(first, b, second) || went_round(second, a, first))) return;
    state.pair_touches.add({low, high, {}, first.teleports + second.teleports, live});
}

void report_pairs(State& state) {
    mark_lasting_presses(state);
    state.broad_phase.find_pairs([&state](std::span<const BroadPhase::Pair> pairs) {
        for (const auto& [a, b] : pairs) note_overlap(state, std::min(a, b), std::max(a, b));
    });
    state.pair_touches.sort();
    const auto teleports = [&](const PairTouch& touch) {
        return state.bodies[touch.first].teleports + state.bodies[touch.second].teleports;
    };
    const auto emit = [&](const PairTouch& touch, Phase phase) {
        state.contacts.push_back({state.bodies[touch.first].actor, state.bodies[touch.second].actor,
                                  to_vec2(touch.normal), phase});
        if (phase != Phase::exit && touch.live) state.scratch.held_pairs.push_back(touch);
    };
    compare_touches<PairTouch>(state.held_pairs, state.pair_touches.items(), teleports, emit);
    state.held_pairs.swap(state.scratch.held_pairs);
    state.scratch.held_pairs.clear();
    state.pair_touches.clear();
}

}  // namespace

void step_world(State& state) {
    state.refresh_layers();
    forget_changed_cells(state);
    state.tile_contacts.clear();
    state.contacts.clear();
    reserve_events(state);

    move_solids(state);
    state.scratch.swept.resize(state.bodies.size());
    move_and_report_tiles(state, state.scratch.swept);
    state.broad_phase.build(state.scratch.swept);
    report_pairs(state);

    state.crushes.swap(state.new_crushes);
    state.new_crushes.clear();
    if (state.removed_count != 0) state.compact();
    ++state.tick;
}

}  // namespace rastile::collision
