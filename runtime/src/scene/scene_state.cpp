#include "scene/scene_state.hpp"

#include <atomic>
#include <utility>

namespace rastile {
namespace {

/// The one thing that scenes share: it is how an id tells that it is in the wrong scene.
std::uint32_t new_scene_identity() {
    static std::atomic<std::uint32_t> last = 0;
    const std::uint32_t identity = ++last;
    return identity != 0 ? identity : ++last;
}

/// Null for a free slot.
std::string* name_in(Entry& entry) {
    if (auto* actor = std::get_if<Actor>(&entry.thing)) return &actor->name;
    if (auto* text = std::get_if<Text>(&entry.thing)) return &text->name;
    if (auto* shape = std::get_if<Shape>(&entry.thing)) return &shape->name;
    if (auto* particles = std::get_if<Particles>(&entry.thing)) return &(*particles)->emitter.name;
    auto* placed = std::get_if<PlacedTilemap>(&entry.thing);
    return placed != nullptr ? &placed->placement.name : nullptr;
}

}  // namespace

SceneState::SceneState() : identity_(new_scene_identity()) {}

std::uint32_t SceneState::insert(decltype(Entry::thing) thing) {
    if (free_slots_.empty()) {
        entries_.emplace_back();
        slots_.resize(entries_.size());
        // Room for every slot now, so that no later change has to allocate.
        moves_.reserve(entries_.capacity());
        free_slots_.reserve(entries_.capacity());
        touched_.reserve(entries_.capacity());
        free_slots_.push_back(static_cast<std::uint32_t>(entries_.size() - 1));
    }
    const std::uint32_t slot = free_slots_.back();
    free_slots_.pop_back();
    const Actor* const actor = std::get_if<Actor>(&thing);
    slots_[slot].is_actor = slots_[slot].holds_position = actor != nullptr;
    if (actor != nullptr) slots_[slot].position = actor->position;
    entries_[slot].thing = std::move(thing);
    entries_[slot].serial = ++last_serial_;
    if (const std::string* name = name_in(entries_[slot]); name != nullptr && !name->empty())
        removed_names_.reserve(most_removed_names);
    touch(slot);
    return slot;
}

void SceneState::erase(std::uint32_t slot) {
    if (std::string* name = name_in(entries_[slot]); name != nullptr && !name->empty()) {
        if (removed_names_.size() < most_removed_names) removed_names_.emplace_back();
        removed_names_[names_removed_++ % most_removed_names] = {slot, slots_[slot].generation,
                                                                 std::move(*name)};
    }
    entries_[slot] = {};
    slots_[slot].is_actor = slots_[slot].holds_position = false;
    touch(slot);
    // A slot whose generations are used up is retired, so that no id ever comes back.
    if (++slots_[slot].generation != UINT32_MAX) free_slots_.push_back(slot);
}

std::string_view SceneState::removed_name(std::uint32_t slot, std::uint32_t generation) const {
    for (const RemovedName& removed : removed_names_) {
        if (removed.slot == slot && removed.generation == generation) return removed.name;
    }
    return {};
}

CameraId SceneState::insert(Camera camera) {
    cameras.push_back({std::move(camera), ++last_camera_});
    return {0, last_camera_, identity_};
}

void SceneState::forget_changes() noexcept {
    for (const std::uint32_t slot : touched_) slots_[slot].touched = false;
    touched_.clear();
    moves_.clear();
}

}  // namespace rastile
