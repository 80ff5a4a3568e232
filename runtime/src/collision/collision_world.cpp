#include <rastile/runtime/map_placement.hpp>

#include <fmt/core.h>

#include "collision/state.hpp"
#include "scene/scene_state.hpp"
#include "tilemap/collision_names.hpp"

namespace rastile {
namespace collision {
namespace {

constexpr int largest_box_side = 1 << 16;
constexpr int largest_allowance = 1 << 12;

void require_collider(const Collider& collider) {
    require_box_size(collider.box.size());
    if (!inflated({}, largest_box_side).contains(collider.box.origin())) {
        throw Error("bad-argument", "a collider's box is too far from its actor",
                    fmt::format("keep its corner within {} pixels", largest_box_side));
    }
    const Movement& movement = collider.movement;
    for (const int value : {movement.max_slope, movement.step_height, movement.corner_nudge}) {
        if (value >= 0 && value <= largest_allowance) continue;
        throw Error("bad-argument", fmt::format("a slope, step or nudge cannot be {}", value),
                    fmt::format("give 0 to {} pixels", largest_allowance));
    }
}

BodyIndex require_body(const State& state, ActorId actor) {
    const BodyIndex index = state.find_body(actor);
    if (index != no_body && SceneState::of(state.scene).holds(actor)) return index;
    throw Error("no-collider",
                fmt::format("the actor \"{}\" has no collider", state.scene.get(actor).name),
                "give it one with CollisionWorld::add");
}

BodyIndex refreshed_body(State& state, ActorId actor) {
    const BodyIndex index = require_body(state, actor);
    state.refresh(index);
    return index;
}

auto find_layer(State& state, PlacementId placement) {
    return std::ranges::find(state.layers, placement, &Layer::placement);
}

CollisionGrid& require_grid(State& state, PlacementId placement) {
    const std::string& name = state.scene.get(placement).name;
    const auto layer = find_layer(state, placement);
    if (layer != state.layers.end()) return *layer->grid;
    throw Error("no-collider", fmt::format("the placement \"{}\" does not collide", name),
                "give it policies with CollisionWorld::add");
}

void install_grid(State& state, PlacementId placement, std::unique_ptr<CollisionGrid> grid,
                  Point shift = {}) {
    const auto layer = find_layer(state, placement);
    if (layer == state.layers.end()) {
        state.layers.push_back({placement, state.next_layer_serial++, {}, std::move(grid), shift});
        return;
    }
    state.note_change(layer->extent());
    layer->grid = std::move(grid);
    layer->shift = shift;
}

BodyIndex append_body(State& state, ActorId actor) {
    const auto index = static_cast<BodyIndex>(state.bodies.size());
    if (actor.slot >= state.body_by_slot.size()) state.body_by_slot.resize(actor.slot + 1, no_body);
    state.bodies.push_back({.actor = actor, .tick = state.tick});
    state.details.emplace_back();
    state.body_by_slot[actor.slot] = index;
    return index;
}

}  // namespace

Error too_many_contacts(State& state) {
    const auto touches = state.pair_touches.items();
    const Body& example = state.bodies[touches[touches.size() / 2].first];
    const Point place = example.box().pixels().origin();
    return {"too-many-contacts",
            fmt::format("more than {} pairs of actors touch in one tick, some of them at ({}, {})",
                        state.pair_limit(), place.x, place.y),
            "spread the actors out, remove the colliders of unused ones, or give them filters "
            "that do not meet each other"};
}

void require_finite(Vec2 vector, const char* name) {
    if (std::isfinite(vector.x) && std::isfinite(vector.y)) return;
    throw Error("bad-argument",
                fmt::format("the {} ({}, {}) is not finite", name, vector.x, vector.y),
                "look for a division by zero in how it was worked out");
}

void require_box_size(Size size) {
    if (!size.empty() && std::max(size.width, size.height) <= largest_box_side) return;
    throw Error("bad-argument",
                fmt::format("a collision box cannot be {} x {}", size.width, size.height),
                fmt::format("make each side 1 to {} pixels", largest_box_side));
}

}  // namespace collision

CollisionWorld::CollisionWorld(Scene& scene) : state_(std::make_unique<collision::State>(scene)) {
    state_->scratch.pieces.reserve(256);
    const auto reserve = [](auto&... lists) { (lists.reserve(64), ...); };
    reserve(state_->scratch.covers, state_->scratch.candidates, state_->scratch.stack, state_->hits,
            state_->crushes, state_->new_crushes);
}

CollisionWorld::CollisionWorld(CollisionWorld&& other) noexcept = default;
CollisionWorld& CollisionWorld::operator=(CollisionWorld&& other) noexcept = default;
CollisionWorld::~CollisionWorld() = default;

void CollisionWorld::add(PlacementId placement, TilePolicies policies) {
    const auto& tilemap = state_->scene.tilemap(placement);
    collision::install_grid(*state_, placement,
                            std::make_unique<CollisionGrid>(tilemap, std::move(policies)));
}

void CollisionWorld::add(const Map& map, const PlacedMap& placed, const CollisionRules& rules) {
    if (placed.layers.size() != map.layers.size()) {
        throw Error("bad-argument", "the placed map was made from another map",
                    "give what place_map returned for this one");
    }
    check_names(rules, {&map, 1});
    Scene& scene = state_->scene;
    std::vector<collision::Layer> added;
    for (std::size_t i = 0; i < map.layers.size(); ++i) {
        TilePolicies policies = layer_policies(map, map.layers[i], rules);
        if (!any_collides(policies)) continue;
        const PlacedLayer& layer = placed.layers[i];
        const PlacementId placement = layer.tiles ? layer.tiles : layer.int_grid;
        const Point drawn_at = scene.get(placement).position;
        const auto cells =
            layer.int_grid ? scene.tilemap(layer.int_grid) : collision_cells(map.layers[i]);
        added.push_back(
            {.placement = placement,
             .grid = std::make_unique<CollisionGrid>(cells, std::move(policies)),
             .shift = map.layers[i].parallax_scale != 1 ? layer.position - drawn_at : Point{}});
    }
    for (collision::Layer& layer : added) {
        collision::install_grid(*state_, layer.placement, std::move(layer.grid), layer.shift);
    }
}

Tilemap& CollisionWorld::cells(PlacementId placement) {
    return collision::require_grid(*state_, placement).tilemap();
}

void CollisionWorld::set_tile_policy(PlacementId placement, std::uint32_t tile_id,
                                     TilePolicy policy) {
    collision::require_grid(*state_, placement).set_tile_policy(tile_id, std::move(policy));
}

void CollisionWorld::set_cell_policy(PlacementId placement, Point cell,
                                     std::optional<TilePolicy> policy) {
    collision::require_grid(*state_, placement).set_cell_policy(cell, std::move(policy));
}

void CollisionWorld::remove(PlacementId placement) {
    const auto layer = collision::find_layer(*state_, placement);
    if (layer == state_->layers.end()) return;
    state_->note_change(layer->extent());
    state_->layers.erase(layer);
}

void CollisionWorld::add(ActorId actor, const Collider& collider) {
    collision::require_collider(collider);
    const Vec2 position = state_->scene.position(actor);
    const bool is_new = !contains(actor);
    const auto index =
        is_new ? collision::append_body(*state_, actor) : collision::refreshed_body(*state_, actor);
    collision::Body& body = state_->bodies[index];
    const Movement& movement = collider.movement;
    if (body.solid != (collider.response == Response::solid)) state_->solids.clear();
    state_->solid_count -= body.solid ? 1 : 0;
    body.solid = collider.response == Response::solid;
    state_->solid_count += body.solid ? 1 : 0;
    body.plain = movement.step_height == 0 && movement.corner_nudge == 0 && !movement.unstoppable;
    const bool pairs = collider.response != Response::none && !(body.solid && collider.one_way);
    state_->details[index].pair_filter = pairs ? collider.filter : Filter{0, 0};
    body.clearance = {};
    state_->details[index].cells = {};
    state_->details[index].collider = collider;

    const Point shift = collider.box.origin() - body.offsets.origin();
    body.offsets = collider.box;
    if (is_new) return state_->jump(index, position);
    for (collision::FixedPoint* corner : {&body.corner, &body.start}) {
        (*corner)[0] += shift.x * collision::one_pixel;
        (*corner)[1] += shift.y * collision::one_pixel;
    }
    state_->broad_phase.moved(index, body.box().pixels());
}

void CollisionWorld::remove(ActorId actor) {
    const auto index = state_->find_body(actor);
    if (index != collision::no_body) state_->remove_body(index);
}

bool CollisionWorld::contains(ActorId actor) const noexcept {
    return state_->find_body(actor) != collision::no_body && state_->scene.contains(actor);
}

const Collider& CollisionWorld::collider(ActorId actor) const {
    return state_->details[collision::require_body(*state_, actor)].collider;
}

MoveResult CollisionWorld::move_and_slide(ActorId actor, Vec2 delta, MoveOptions options) {
    collision::require_finite(delta, "move");
    if (state_->pair_touches.items().size() > state_->pair_limit()) {
        throw collision::too_many_contacts(*state_);
    }
    const auto index = collision::refreshed_body(*state_, actor);
    state_->refresh_layers();
    return collision::move_body(*state_, index, collision::to_fixed(delta), options,
                                state_->tile_touches);
}

void CollisionWorld::set_velocity(ActorId actor, Vec2 velocity) {
    collision::require_finite(velocity, "velocity");
    state_->bodies[collision::require_body(*state_, actor)].velocity =
        collision::to_fixed(velocity);
}

Vec2 CollisionWorld::velocity(ActorId actor) const {
    return collision::to_pixels(state_->bodies[collision::require_body(*state_, actor)].velocity);
}

void CollisionWorld::teleport(ActorId actor, Vec2 position) {
    collision::require_finite(position, "position");
    const auto index = collision::refreshed_body(*state_, actor);
    state_->scene.move(actor, position);
    state_->jump(index, position);
}

void CollisionWorld::step() {
    collision::step_world(*state_);
}

std::span<const Contact> CollisionWorld::contacts() const noexcept {
    return state_->contacts;
}

std::span<const TileContact> CollisionWorld::tile_contacts() const noexcept {
    return state_->tile_contacts;
}

std::span<const Crush> CollisionWorld::crushes() const noexcept {
    return state_->crushes;
}

}  // namespace rastile
