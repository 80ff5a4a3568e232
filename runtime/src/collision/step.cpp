#include "collision/slider.hpp"
#include "core/prefetch.hpp"
#include "scene/scene_state.hpp"

namespace rastile::collision {
namespace {

/// Room for a usual number of events, so that the first wall met costs no allocation.
void reserve_events(State& state) {
    const std::size_t clearance = 2 * state.bodies.capacity() + 16;
    state.tile_contacts.reserve(clearance);
    state.held_tiles.reserve(clearance);
    state.scratch.held_tiles.reserve(clearance);
    state.contacts.reserve(clearance);
    state.held_pairs.reserve(clearance);
    state.scratch.held_pairs.reserve(clearance);
    state.pair_touches.reserve(clearance);
    state.scratch.unread_tiles.reserve(256);
}

RASTILE_ALWAYS_INLINE void prefetch_body(const Body& body) {
    rastile::prefetch(&body.actor);
    rastile::prefetch(&body.shown);
}

/// Moves the solid bodies, and maps where they end. No other body can move them.
void move_solids(State& state) {
    if (state.solid_count == 0) return;
    if (state.solids.empty()) {
        for (BodyIndex index = 0; index < state.bodies.size(); ++index) {
            if (state.bodies[index].solid) state.solids.push_back(index);
        }
    }
    for (const BodyIndex index : state.solids) state.refresh(index);
    for (const BodyIndex index : state.solids) {
        const Body& body = state.bodies[index];
        if (!body.solid || !body.has_velocity()) continue;
        move_body(state, index, body.velocity, {}, state.tile_touches);
    }
    state.solid_map.reset(state.solids.size());
    for (const BodyIndex index : state.solids) {
        state.solid_map.add(state.bodies[index].box().pixels());
    }
}

void forget_changed_cells(State& state) {
    for (const Rect area : state.changed.areas()) {
        for (BodyIndex index = 0; index < state.bodies.size(); ++index) {
            Neighbourhood& cells = state.details[index].cells;
            if (!cells.pixels().overlaps(area)) continue;
            cells.cell = {};
            state.bodies[index].clearance = {};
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

/// Moves a body whose way holds nothing but plain walls. Returns false for any other.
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
    Neighbourhood& cells = state.details[index].cells;
    if (!cells.covers(swept_pixels) && !survey(state, index, swept_pixels, cells)) return false;
    const std::uint64_t bits = cells.bits(swept_pixels);
    if ((cells.intricate & bits) != 0) return false;
    if (state.solid_count != 0 && state.solid_map.may_overlap(swept_pixels) &&
        is_near_solid_actor(state, swept)) {
        return false;
    }

    if ((cells.walls & bits) == 0) {
        body.corner = {body.corner[0] + body.velocity[0], body.corner[1] + body.velocity[1]};
        body.pixel = {pixel_at(body.corner[0]), pixel_at(body.corner[1])};
        body.clearance =
            Clearance::in(cells.cells_around(swept_pixels), body.offsets.size(), body.pixel);
    } else if (!body.plain || !slide_among_walls(state, index, body, state.scratch.body_touches)) {
        return false;
    }
    if (body.has_velocity()) {
        SceneState& scene = SceneState::of(state.scene);
        *scene.position_of(body.actor) = body.shown = body.position();
        scene.note_move(body.actor.slot, snap(body.shown));
    }
    return true;
}

void move_in_full(State& state, BodyIndex index) {
    const Body& body = state.bodies[index];
    Touches<TileTouch>& touches = state.scratch.body_touches;
    if (!body.solid && body.has_velocity()) move_body(state, index, body.velocity, {}, touches);
    Slider(state, index, touches).note_resting_touches();
    touches.sort();
}

/// For the newest event. Tiles lie all over memory, so waiting for each would stall the step.
void read_tile_later(State& state, const TileTouch& touch, bool lasts) {
    const Layer& layer =
        *std::ranges::lower_bound(state.layers, touch.layer_serial, {}, &Layer::serial);
    store_of(layer.grid->tilemap()).prefetch(touch.cell);
    UnreadTile unread{&layer.grid->tilemap(),
                      static_cast<std::uint32_t>(state.tile_contacts.size() - 1)};
    if (lasts) unread.held = static_cast<std::uint32_t>(state.scratch.held_tiles.size());
    state.scratch.unread_tiles.push_back(unread);
}

void read_unread_tiles(State& state) {
    for (const UnreadTile& unread : state.scratch.unread_tiles) {
        TileContact& contact = state.tile_contacts[unread.contact];
        contact.tile = unread.tilemap->get(contact.cell);
        if (unread.held) state.scratch.held_tiles[*unread.held].tile = contact.tile;
    }
    state.scratch.unread_tiles.clear();
}

RASTILE_ALWAYS_INLINE TileContact contact_of(ActorId actor, const TileTouch& touch, Phase phase) {
    const Point normal = touch.normal;
    const bool is_unit = std::abs(normal.x) + std::abs(normal.y) <= 1;
    return {actor,
            touch.placement,
            touch.cell,
            touch.tile,
            touch.response,
            phase,
            is_unit ? to_vec2(normal) : unit_vector(normal)};
}

void report_cells(State& state, BodyIndex index, std::span<const TileTouch> held,
                  std::span<const TileTouch> fresh) {
    const Body& body = state.bodies[index];
    std::uint32_t& held_count = state.details[index].held_count;
    held_count = 0;
    const auto emit = [&](const TileTouch& touch, Phase phase) {
        state.tile_contacts.push_back(contact_of(body.actor, touch, phase));
        const bool lasts = phase != Phase::exit && touch.live;
        if (touch.tile == no_tile) read_tile_later(state, touch, lasts);
        if (!lasts) return;
        state.scratch.held_tiles.push_back(touch);
        ++held_count;
    };
    compare_touches<TileTouch>(
        held, fresh, [&](const TileTouch&) { return body.teleports; }, emit);
}

/// Single cells come before regions, both in the events and among the held touches.
void report_cells_and_regions(State& state, BodyIndex index, std::span<const TileTouch> held) {
    const auto is_single = [](const TileTouch& touch) { return touch.region == 0; };
    const std::span<TileTouch> fresh = state.scratch.body_touches.items();
    const std::size_t fresh_singles =
        std::partition(fresh.begin(), fresh.end(), is_single) - fresh.begin();
    Touches<TileTouch>::sort(fresh.first(fresh_singles));
    const std::size_t held_singles = std::ranges::count_if(held, is_single);
    report_cells(state, index, held.first(held_singles), fresh.first(fresh_singles));

    const Body& body = state.bodies[index];
    std::vector<TileTouch>& lasting = state.scratch.held_tiles;
    const std::size_t before = lasting.size();
    for (const auto& [touch, phase] :
         state.scratch.regions.compare(held.subspan(held_singles), fresh.subspan(fresh_singles),
                                       body.teleports, state.layers, lasting)) {
        state.tile_contacts.push_back(contact_of(body.actor, touch, phase));
    }
    state.details[index].held_count += static_cast<std::uint32_t>(lasting.size() - before);
}

/// Moves a body that was left alone in this tick, stays within its clearance and is far from all
/// `solids`, as most of a crowd are. `position` is its actor's. Returns false, with the body
/// unchanged, for any other.
bool move_freely(Body& body, Vec2& position, std::uint32_t tick, const SolidMap* solids,
                 Rect& swept) {
    using Bits = std::array<std::uint64_t, 2>;
    const auto [x, y] = std::bit_cast<Bits>(position);
    const auto [shown_x, shown_y] = std::bit_cast<Bits>(body.shown);
    if (((x ^ shown_x) | (y ^ shown_y)) != 0 || body.tick == tick) return false;
    const FixedPoint end{body.corner[0] + body.velocity[0], body.corner[1] + body.velocity[1]};
    const Point to{pixel_at(end[0]), pixel_at(end[1])};
    if (!body.clearance.holds(to)) return false;

    const Point from = body.pixel;
    swept = {std::min(from.x, to.x), std::min(from.y, to.y),
             std::abs(to.x - from.x) + 1 + body.offsets.width,
             std::abs(to.y - from.y) + 1 + body.offsets.height};
    if (solids != nullptr && solids->may_overlap(swept)) return false;
    body.pixel = to;
    body.start = std::exchange(body.corner, end);
    body.tick = tick;
    body.teleports = 0;
    if (body.has_velocity()) position = body.shown = body.position();
    return true;
}

/// Moves the bodies that are not solid, and makes every body's tile events. It takes a few bodies
/// at a time, so that what each loop will read can be fetched during the one before.
class TileStep {
public:
    /// `swept` gets, for each body, pixels around all the places it has been in this tick.
    TileStep(State& state, std::span<Rect> swept)
        : state_(state), swept_(swept), held_(state.held_tiles.data()) {
        state.tile_touches.sort();
        earlier_ = state.tile_touches.items();
    }

    void run() {
        const auto count = static_cast<BodyIndex>(swept_.size());
        find_positions(0);
        for (BodyIndex first = 0; first < count; first += batch_size) {
            const auto rest = move_free_bodies(first, std::min(first + batch_size, count));
            find_positions(first + batch_size);
            read_unread_tiles(state_);
            for (const BodyIndex index : rest) move_and_report(index);
        }
        read_unread_tiles(state_);
        state_.tile_touches.clear();
    }

private:
    static constexpr BodyIndex batch_size = 32;

    void find_positions(BodyIndex first) {
        SceneState& scene = SceneState::of(state_.scene);
        const std::span<const Body> bodies = state_.bodies;
        const std::size_t end = std::min<std::size_t>(first + batch_size, bodies.size());
        for (std::size_t index = first; index < end; ++index) {
            positions_[index - first] = scene.position_of(bodies[index].actor);
            rastile::prefetch(positions_[index - first]);
            prefetch_body(bodies[std::min(index + batch_size, bodies.size() - 1)]);
        }
    }

    /// Returns the others.
    std::span<const BodyIndex> move_free_bodies(BodyIndex first, BodyIndex end) {
        SceneState& scene = SceneState::of(state_.scene);
        Body* const bodies = state_.bodies.data();
        const std::uint32_t tick = state_.tick;
        const SolidMap* const solids = state_.solid_count != 0 ? &state_.solid_map : nullptr;
        BodyIndex* next = rest_.data();
        for (BodyIndex index = first; index < end; ++index) {
            Body& body = bodies[index];
            Vec2* const position = positions_[index - first];
            if (position != nullptr && move_freely(body, *position, tick, solids, swept_[index])) {
                if (!body.has_velocity()) continue;
                scene.note_move(body.actor.slot, body.pixel - body.offsets.origin());
            } else {
                rastile::prefetch(&state_.details[index].cells);
                *next++ = index;
            }
        }
        return {rest_.data(), next};
    }

    void move_and_report(BodyIndex index) {
        Body& body = state_.bodies[index];
        const bool present = state_.refresh(index);
        const bool has_moved = differ(body.start, body.corner);
        if (has_moved) state_.undo_log.record(state_, index);
        body.clearance = {};
        const bool simple = present && move_simply(state_, index, swept_[index]);
        if (present && !simple) move_in_full(state_, index);
        if (has_moved || !simple) {
            swept_[index] = body.box().united(Box::at(body.start, body.offsets.size())).pixels();
        }

        Touches<TileTouch>& touches = state_.scratch.body_touches;
        if (!earlier_.empty() && earlier_.front().body == index) {
            for (; !earlier_.empty() && earlier_.front().body == index;
                 earlier_ = earlier_.subspan(1)) {
                touches.add(earlier_.front());
            }
            touches.sort();
        }
        const std::uint32_t held_count = state_.details[index].held_count;
        if ((held_count | touches.items().size()) == 0) return;
        const std::span<const TileTouch> was(held_, held_count);
        held_ += was.size();
        if (state_.has_had_regions) {
            report_cells_and_regions(state_, index, was);
        } else {
            report_cells(state_, index, was, touches.items());
        }
        touches.clear();
    }

    State& state_;

    std::span<Rect> swept_;
    const TileTouch* held_;
    std::span<const TileTouch> earlier_;         ///< From moves before the step.
    std::array<Vec2*, batch_size> positions_{};  ///< Null for an actor that is gone.
    std::array<BodyIndex, batch_size> rest_{};
};

/// A press lasts for as long as the two boxes lie side by side.
void mark_lasting_presses(State& state) {
    for (PairTouch& touch : state.pair_touches.items()) {
        const Body& first = state.bodies[touch.first];
        const Body& second = state.bodies[touch.second];
        const Direction direction{touch.normal.x != 0 ? 0 : 1, -(touch.normal.x + touch.normal.y)};
        touch.live = !first.removed && !second.removed &&
                     touch.teleports == first.teleports + second.teleports &&
                     first.box().gap_to(second.box(), direction) == 0 &&
                     first.box().overlaps_on(1 - direction.axis, second.box());
    }
}

void note_overlap(State& state, BodyIndex low, BodyIndex high) {
    const Body& first = state.bodies[low];
    const Body& second = state.bodies[high];
    if (first.removed || second.removed ||
        !state.details[low].pair_filter.meets(state.details[high].pair_filter)) {
        return;
    }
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
    // What a solid stops went round it, whatever the straight line says.
    const auto went_round = [](const Body& solid, const Collider& other, const Body& mover) {
        return solid.solid && !other.movement.unstoppable && differ(mover.start, mover.corner);
    };
    if (!live && (went_round(first, b, second) || went_round(second, a, first))) return;
    state.pair_touches.add_new({low, high, {}, first.teleports + second.teleports, live});
}

/// Undoes the step and throws, if it has noted too many pairs.
void enforce_pair_limit(State& state) {
    if (state.pair_touches.items().size() <= state.most_pair_touches) return;
    Diagnostics diagnostics = too_many_contacts(state).diagnostics();
    state.most_pair_touches = SIZE_MAX;
    state.undo_log.undo(state);
    throw Error(std::move(diagnostics));
}

void note_pairs(State& state) {
    mark_lasting_presses(state);
    state.broad_phase.find_pairs([&state](std::span<const BroadPhase::Pair> pairs) {
        for (const auto& [a, b] : pairs) {
            for (const BodyIndex index : {a, b}) {
                prefetch_body(state.bodies[index]);
                rastile::prefetch(&state.details[index].pair_filter);
            }
        }
        for (const auto& [a, b] : pairs) note_overlap(state, std::min(a, b), std::max(a, b));
        enforce_pair_limit(state);
    });
}

void report_pairs(State& state) {
    state.contacts.clear();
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
    // A small world cannot reach the limit, so it keeps no log.
    if (const std::uint64_t count = state.bodies.size(); count * count / 2 > state.pair_limit()) {
        state.most_pair_touches = state.pair_touches.items().size() + state.pair_limit();
        state.undo_log.open(state);
    }
    state.tile_contacts.clear();
    reserve_events(state);

    move_solids(state);
    state.scratch.swept.resize(state.bodies.size());
    TileStep(state, state.scratch.swept).run();
    state.broad_phase.build(state.scratch.swept);
    note_pairs(state);
    state.most_pair_touches = SIZE_MAX;
    state.undo_log.close();

    report_pairs(state);
    state.held_tiles.swap(state.scratch.held_tiles);
    state.scratch.held_tiles.clear();
    state.crushes.swap(state.new_crushes);
    state.new_crushes.clear();
    if (state.removed_count != 0) state.compact();
    ++state.tick;
}

}  // namespace rastile::collision
