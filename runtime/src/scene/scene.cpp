#include <rastile/core/diagnostic.hpp>
#include <rastile/runtime/scene.hpp>

#include <algorithm>
#include <type_traits>
#include <utility>

#include "core/spelling.hpp"
#include "scene/scene_state.hpp"

namespace rastile {
namespace {

template <class Thing>
constexpr bool is_camera = std::is_same_v<Thing, Camera>;

template <class Thing>
Thing* find_thing(SceneState& state, Id<Thing> id) {
    if constexpr (is_camera<Thing>) {
        for (CameraEntry& entry : state.cameras) {
            if (id.scene == state.identity() && id.generation == entry.serial) return &entry.camera;
        }
        return nullptr;
    } else if (!state.holds(id)) {
        return nullptr;
    } else if constexpr (std::is_same_v<Thing, Placement>) {
        auto* placed = std::get_if<PlacedTilemap>(&state.lend(id.slot).thing);
        return placed != nullptr ? &placed->placement : nullptr;
    } else if constexpr (std::is_same_v<Thing, Emitter>) {
        auto* particles = std::get_if<Particles>(&state.lend(id.slot).thing);
        return particles != nullptr ? &(*particles)->emitter : nullptr;
    } else {
        return std::get_if<Thing>(&state.lend(id.slot).thing);
    }
}

template <class Thing>
constexpr const char* kind_of_thing = std::is_same_v<Thing, Actor>     ? "actor"
                                      : std::is_same_v<Thing, Text>    ? "text"
                                      : std::is_same_v<Thing, Shape>   ? "shape"
                                      : std::is_same_v<Thing, Emitter> ? "emitter"
                                      : is_camera<Thing>               ? "camera"
                                                                       : "placement";

template <class Thing>
[[noreturn]] void fail_on_stale_id(Id<Thing> id, const SceneState& state) {
    std::string cause = std::string("the ") + kind_of_thing<Thing>;
    if (id.scene != state.identity()) {
        cause += id ? "'s id belongs to another scene" : "'s id is null";
    } else {
        const std::string_view name =
            is_camera<Thing> ? "" : state.removed_name(id.slot, id.generation);
        cause += name.empty() ? " was removed" : ' ' + in_quotes(name) + " was removed";
    }
    throw Error("stale-id", cause,
                "test it with Scene::contains; what was removed must be added or placed anew");
}

template <class Thing>
Thing& require_thing(SceneState& state, Id<Thing> id) {
    Thing* thing = find_thing(state, id);
    if (thing == nullptr) fail_on_stale_id(id, state);
    return *thing;
}

Vec2& require_position(SceneState& state, ActorId id) {
    Vec2* const position = state.position_of(id);
    if (position == nullptr) fail_on_stale_id(id, state);
    return *position;
}

}  // namespace

Scene::Scene() : state_(std::make_unique<SceneState>()) {}
Scene::Scene(Scene&& other) noexcept = default;
Scene& Scene::operator=(Scene&& other) noexcept = default;
Scene::~Scene() = default;

PlacementId Scene::place(std::shared_ptr<Tilemap> tilemap, Placement placement) {
    if (!tilemap) throw Error("bad-argument", "the tilemap to place is null", "make it first");
    return state_->id_of<Placement>(
        state_->insert(PlacedTilemap{std::move(placement), std::move(tilemap)}));
}

PlacementId Scene::place(Tilemap tilemap, Placement placement) {
    return place(std::make_shared<Tilemap>(std::move(tilemap)), std::move(placement));
}

const std::shared_ptr<Tilemap>& Scene::tilemap(PlacementId id) const {
    require_thing(*state_, id);
    return std::get<PlacedTilemap>(state_->entry(id.slot).thing).tilemap;
}

ActorId Scene::add(Actor actor) {
    return state_->id_of<Actor>(state_->insert(std::move(actor)));
}

TextId Scene::add(Text text) {
    return state_->id_of<Text>(state_->insert(std::move(text)));
}

ShapeId Scene::add(Shape shape) {
    return state_->id_of<Shape>(state_->insert(std::move(shape)));
}

CameraId Scene::add(Camera camera) {
    return state_->insert(std::move(camera));
}

template <std::same_as<Emitter> Thing>
EmitterId Scene::add(Thing emitter) {
    return state_->id_of<Emitter>(
        state_->insert(std::make_unique<ParticleSystem>(std::move(emitter), state_->clock)));
}
template EmitterId Scene::add<Emitter>(Emitter);

void Scene::emit(EmitterId id, int count, std::optional<Vec2> position) {
    const Vec2 own_position = edit(id).position;
    std::get<Particles>(state_->entry(id.slot).thing)
        ->burst(count, position.value_or(own_position));
}

template <class Thing>
bool Scene::contains(Id<Thing> id) const noexcept {
    if constexpr (std::is_same_v<Thing, Actor>) {
        return state_->position_of(id) != nullptr;
    } else {
        return find_thing(*state_, id) != nullptr;
    }
}

template <class Thing>
const Thing& Scene::get(Id<Thing> id) const {
    return require_thing(*state_, id);
}

template <class Thing>
Thing& Scene::edit(Id<Thing> id) {
    Thing& thing = require_thing(*state_, id);
    if constexpr (!is_camera<Thing>) state_->touch(id.slot);
    return thing;
}

Vec2 Scene::position(ActorId id) const {
    return require_position(*state_, id);
}

void Scene::move(ActorId id, Vec2 position) {
    require_position(*state_, id) = position;
    // A crowd is usually moved in the order in which it was added, so a later actor is fetched now.
    state_->prefetch_position(id.slot + 32);
    state_->note_move(id.slot, snap(position));
}

template <class Thing>
void Scene::remove(Id<Thing> id) {
    require_thing(*state_, id);
    if constexpr (is_camera<Thing>) {
        std::erase_if(state_->cameras,
                      [&](const CameraEntry& entry) { return entry.serial == id.generation; });
    } else {
        state_->erase(id.slot);
    }
}

Color Scene::background() const noexcept {
    return state_->background;
}

void Scene::set_background(Color color) noexcept {
    state_->background = color;
}

std::int64_t Scene::time_ms() const noexcept {
    return state_->clock.time_ms;
}

void Scene::set_time_ms(std::int64_t time_ms) noexcept {
    SceneClock& clock = state_->clock;
    if (time_ms < clock.time_ms) clock = {.rewinds = clock.rewinds + 1, .rewound_to_ms = time_ms};
    clock.time_ms = time_ms;
}

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type.
#define RASTILE_SCENE_HOLDS(Thing)                           \
    template bool Scene::contains(Id<Thing>) const noexcept; \
    template const Thing& Scene::get(Id<Thing>) const;       \
    template Thing& Scene::edit(Id<Thing>);                  \
    template void Scene::remove(Id<Thing>)
// NOLINTEND(bugprone-macro-parentheses)

RASTILE_SCENE_HOLDS(Placement);
RASTILE_SCENE_HOLDS(Actor);
RASTILE_SCENE_HOLDS(Text);
RASTILE_SCENE_HOLDS(Shape);
RASTILE_SCENE_HOLDS(Emitter);
RASTILE_SCENE_HOLDS(Camera);

}  // namespace rastile
