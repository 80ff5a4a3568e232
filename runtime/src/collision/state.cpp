#include "collision/state.hpp"

#include <bit>

#include "scene/scene_state.hpp"

namespace rastile::collision {
namespace {

Point placement_position(const Scene& scene, PlacementId placement) {
    return snap(to_vec2(scene.get(placement).position));
}

void gather_cells(const Layer& layer, const Box& area, const Sieve& sieve,
                  std::vector<Piece>& pieces) {
    const Rect pixels = area.pixels();
    if (!layer.extent().overlaps(pixels)) return;
    const auto visit = [&](Point cell, Tile tile, const CellShape& shape) {
        if (!sieve.admits(shape.response, shape.filter)) return;
        const Point corner = layer.position + layer.grid->corner_of(cell);
        for (const Rect part : shape.parts) {
            if (!part.moved(corner).overlaps(pixels)) continue;
            pieces.push_back({Box::of(part.moved(corner)), shape.response, shape.one_way, no_body,
                              &layer, &shape, cell, tile});
        }
    };
    layer.grid->for_each_cell(pixels.moved(-layer.position), visit);
}

}  // namespace

Point Piece::normal(const Box& other, Direction direction) const {
    if (!slanted()) return -direction.heading();
    const int across = 1 - direction.axis;
    std::array<int, 2> doubled{};
    doubled[direction.axis] = 2 * pixel_at(box.side(direction.opposite()));
    doubled[across] = pixel_at(std::max(box.low[across], other.low[across])) +
                      pixel_at(std::min(box.high[across], other.high[across]) - 1) + 1;
    const Point corner = layer->position + layer->grid->corner_of(cell);
    return shape->normal_near(Point{doubled[0], doubled[1]} - corner * 2, direction.heading());
}

void State::note_change(Rect pixels) noexcept {
    if (pixels.empty()) return;
    changed.add(pixels);
    recent_changes[change_count++ % recent_changes.size()] = pixels;
}

void State::refresh_layers() {
    std::erase_if(layers, [&](const Layer& layer) {
        if (scene.contains(layer.placement)) return false;
        note_change(layer.extent());
        return true;
    });
    features = {};
    for (Layer& layer : layers) {
        if (const Point now = placement_position(scene, layer.placement) + layer.shift;
            now != layer.position) {
            note_change(layer.extent());
            layer.position = now;
            note_change(layer.extent());
        }
        if (layer.grid->outdated()) {
            const Patches edits = layer.grid->update();
            for (const Rect pixels : edits.areas()) note_change(pixels.moved(layer.position));
        }
        features.triggers |= layer.grid->features().triggers;
        features.slopes |= layer.grid->features().slopes;
        has_had_regions |= layer.grid->features().regions;
    }
}

bool State::refresh(BodyIndex index) {
    Body& body = bodies[index];
    if (body.tick != tick) {
        body.tick = tick;
        body.teleports = 0;
        body.start = body.corner;
        body.pressed = 0;
    }
    if (body.removed) return false;
    const Vec2* const stored = SceneState::of(scene).position_of(body.actor);
    if (stored == nullptr) {
        remove_body(index);
        return false;
    }
    // By bits, so that not-a-number is one teleport and not one a tick.
    using Bits = std::array<std::uint64_t, 2>;
    const Vec2 position = *stored;
    if (position != body.shown &&
        std::bit_cast<Bits>(position) != std::bit_cast<Bits>(body.shown)) {
        jump(index, position);
    }
    return true;
}

void State::jump(BodyIndex index, Vec2 position) {
    Body& body = bodies[index];
    body.corner = body.corner_at(position);
    details[index].given_position = position;
    body.start = body.corner;
    body.shown = position;
    body.pressed = 0;
    ++body.teleports;
    broad_phase.moved(index, body.box().pixels());
}

void State::place(BodyIndex index, FixedPoint corner) {
    Body& body = bodies[index];
    if (!differ(corner, body.corner)) return;
    body.corner = corner;
    body.shown = body.position();
    scene.move(body.actor, body.shown);
    broad_phase.moved(index, body.box().pixels());
}

void State::remove_body(BodyIndex index) {
    Body& body = bodies[index];
    if (body_by_slot[body.actor.slot] == index) body_by_slot[body.actor.slot] = no_body;
    if (body.solid) --solid_count;
    body.solid = false;
    body.removed = true;
    body.clearance = {};
    ++removed_count;
}

void State::compact() {
    std::vector<BodyIndex>& new_index = scratch.stack;
    new_index.resize(bodies.size());
    BodyIndex kept = 0;
    for (BodyIndex index = 0; index < bodies.size(); ++index) {
        if (bodies[index].removed) continue;
        BodyIndex& by_slot = body_by_slot[bodies[index].actor.slot];
        if (by_slot == index) by_slot = kept;
        bodies[kept] = bodies[index];
        details[kept] = details[index];
        new_index[index] = kept++;
    }
    bodies.resize(kept);
    details.resize(kept);
    for (TileTouch& touch : held_tiles) touch.body = new_index[touch.body];
    for (PairTouch& touch : held_pairs) {
        touch.first = new_index[touch.first];
        touch.second = new_index[touch.second];
    }
    new_index.clear();
    solids.clear();
    removed_count = 0;
    broad_phase.invalidate();
}

BodyIndex State::find_body(ActorId actor) const noexcept {
    const BodyIndex index = actor.slot < body_by_slot.size() ? body_by_slot[actor.slot] : no_body;
    return index != no_body && bodies[index].actor == actor ? index : no_body;
}

void State::gather_bodies(const Box& area, std::vector<BodyIndex>& found) {
    if (broad_phase.wants_rebuild()) {
        scratch.bounds.clear();
        for (const Body& body : bodies) scratch.bounds.push_back(body.box().pixels());
        broad_phase.build(scratch.bounds);
    }
    const auto before = std::ssize(found);
    broad_phase.collect(area.pixels(), found);
    const auto misses = [&](BodyIndex index) {
        const Body& body = bodies[index];
        return !body.box().overlaps(area) || !refresh(index) || !body.box().overlaps(area);
    };
    found.erase(std::remove_if(found.begin() + before, found.end(), misses), found.end());
}

void State::gather(const Box& area, const Sieve& sieve, std::vector<Piece>& pieces) {
    pieces.clear();
    for (const Layer& layer : layers) {
        const auto offers = layer.grid->features();
        if ((sieve.solids && offers.solids) || (sieve.triggers && offers.triggers)) {
            gather_cells(layer, area, sieve, pieces);
        }
    }
    if (!sieve.actors || (!sieve.triggers && solid_count == 0)) return;
    scratch.candidates.clear();
    gather_bodies(area, scratch.candidates);
    for (const BodyIndex index : scratch.candidates) {
        const Collider& collider = details[index].collider;
        if (index == sieve.ignored[0] || index == sieve.ignored[1] ||
            !sieve.admits(collider.response, collider.filter)) {
            continue;
        }
        const Body& body = bodies[index];
        pieces.push_back({body.box(), collider.response, collider.one_way && body.solid, index});
    }
}

bool State::top_is_covered(const Piece& piece, const Box& box, const Sieve& sieve) {
    if (piece.layer == nullptr) return false;
    Box above = piece.box.ahead(upward, 0, 1);
    // A slope is one platform, so any higher strip beside the feet covers this one.
    above.low[0] = piece.slanted() ? box.low[0] : std::max(above.low[0], box.low[0]);
    above.high[0] = piece.slanted() ? box.high[0] : std::min(above.high[0], box.high[0]);
    Sieve tiles = sieve;
    tiles.actors = false;
    gather(above, tiles, scratch.covers);
    return std::ranges::any_of(scratch.covers, [&](const Piece& cover) {
        return cover.one_way && cover.shape->filter == piece.shape->filter;
    });
}

}  // namespace rastile::collision
