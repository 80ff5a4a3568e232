#include "collision/undo_log.hpp"

#include "collision/state.hpp"

namespace rastile::collision {
namespace {

void move_back(State& state, BodyIndex index, FixedPoint corner) {
    Body& body = state.bodies[index];
    if (body.removed || !differ(body.corner, corner)) return;
    body.corner = corner;
    // A position that the game gave may be finer than a corner is.
    const Vec2 given = state.details[index].given_position;
    body.shown = differ(body.corner_at(given), corner) ? body.position() : given;
    state.scene.move(body.actor, body.shown);
}

}  // namespace

void UndoLog::open(State& state) {
    records_.clear();
    records_.reserve(state.bodies.capacity());
    recorded_.assign(state.bodies.size(), false);
    state.tile_touches.copy_to(tile_touches_);
    state.pair_touches.copy_to(pair_touches_);
    tile_contacts_.swap(state.tile_contacts);
    crush_count_ = state.new_crushes.size();
    is_open_ = true;
}

void UndoLog::add_record(const State& state, BodyIndex index) {
    if (recorded_[index]) return;
    recorded_[index] = true;
    const Body& body = state.bodies[index];
    const BodyDetails& details = state.details[index];
    records_.push_back({index, body.pressed, details.carrier, details.carried_tick, body.corner});
}

void UndoLog::restore_bodies(State& state) const {
    for (const Record& record : records_) {
        move_back(state, record.index, record.corner);
        state.bodies[record.index].pressed = record.pressed;
        state.details[record.index].carrier = record.carrier;
        state.details[record.index].carried_tick = record.carried_tick;
    }
    for (BodyIndex index = 0; index < state.bodies.size(); ++index) {
        Body& body = state.bodies[index];
        if (!recorded_[index]) move_back(state, index, body.start);
        body.clearance = {};
        state.details[index].held_count = 0;
    }
    for (const TileTouch& touch : state.held_tiles) ++state.details[touch.body].held_count;
    state.broad_phase.invalidate();
}

void UndoLog::undo(State& state) {
    close();
    restore_bodies(state);
    state.tile_touches.assign(tile_touches_);
    state.pair_touches.assign(pair_touches_);
    state.tile_contacts.swap(tile_contacts_);
    state.new_crushes.resize(crush_count_);
    state.scratch.held_tiles.clear();
}

}  // namespace rastile::collision
