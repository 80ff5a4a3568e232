#pragma once
#include <rastile/runtime/scene.hpp>

#include <cstdint>
#include <memory>
#include <span>
#include <variant>
#include <vector>

#include "core/prefetch.hpp"
#include "scene/particle_system.hpp"

namespace rastile {

/// Data that a renderer attaches to a scene or to an entry, so that it is freed with them.
struct Attachment {
    virtual ~Attachment() = default;
};

struct PlacedTilemap {
    Placement placement;
    std::shared_ptr<Tilemap> tilemap;
};

/// It is kept apart, since it is larger than anything else that an entry can hold.
using Particles = std::unique_ptr<ParticleSystem>;

/// One slot of a scene.
struct Entry {
    std::variant<std::monostate, PlacedTilemap, Actor, Text, Shape, Particles> thing;
    /// Its place in the order of insertion, from 1. 0 if the slot is free.
    std::uint64_t serial = 0;
    std::unique_ptr<Attachment> attachment;
};

struct CameraEntry {
    Camera camera;
    std::uint32_t serial = 0;  ///< From 1.
};

/// An actor's new pixel, when nothing else about it changed.
struct Move {
    std::uint32_t slot = 0;
    Point to;
};

/// A scene's contents, and a note of what has been touched since it was last drawn.
///
/// A crowd's entries do not fit the processor's caches, so an actor's position is kept beside them,
/// in a small record. Once the game has been given a reference to the actor, which has to show
/// later moves, the position lives in the `Actor` itself.
class detail::SceneState {
public:
    SceneState();

    [[nodiscard]] static SceneState& of(Scene& scene) noexcept { return *scene.state_; }

    Color background = black;
    SceneClock clock;
    std::vector<CameraEntry> cameras;
    std::unique_ptr<Attachment> attachment;

    /// Unique in this process, and never 0.
    [[nodiscard]] std::uint32_t identity() const noexcept { return identity_; }
    [[nodiscard]] std::size_t slot_count() const noexcept { return slots_.size(); }
    /// For use at once. An actor's position is as of now, and is not to be set through it. An
    /// emitter's particles are as of now too.
    [[nodiscard]] Entry& entry(std::uint32_t slot) {
        if (slots_[slot].holds_position) actor_in(slot).position = slots_[slot].position;
        if (auto* particles = std::get_if<Particles>(&entries_[slot].thing))
            (*particles)->catch_up(clock);
        return entries_[slot];
    }
    /// For a reference that the game may keep, and write to.
    [[nodiscard]] Entry& lend(std::uint32_t slot) {
        Entry& found = entry(slot);
        slots_[slot].holds_position = false;
        return found;
    }

    template <class Thing>
    [[nodiscard]] Id<Thing> id_of(std::uint32_t slot) const noexcept {
        return {slot, slots_[slot].generation, identity_};
    }
    template <class Thing>
    [[nodiscard]] bool holds(Id<Thing> id) const noexcept {
        return id.scene == identity_ && id.slot < slots_.size() &&
               slots_[id.slot].generation == id.generation;
    }

    /// Returns the slot.
    std::uint32_t insert(decltype(Entry::thing) thing);
    void erase(std::uint32_t slot);
    CameraId insert(Camera camera);

    /// The name of a thing that was removed. Empty if it had none, or if that was long ago.
    [[nodiscard]] std::string_view removed_name(std::uint32_t slot, std::uint32_t generation) const;

    /// Notes that anything about a slot may have changed.
    void touch(std::uint32_t slot) {
        if (slots_[slot].touched) return;
        touched_.push_back(slot);
        slots_[slot].touched = true;
    }
    /// Where an actor's position lives; null if the id is stale. Who sets it calls `note_move`.
    [[nodiscard]] Vec2* position_of(ActorId id) noexcept {
        if (!holds(id)) return nullptr;
        if (slots_[id.slot].holds_position) return &slots_[id.slot].position;
        return slots_[id.slot].is_actor ? &actor_in(id.slot).position : nullptr;
    }
    /// Starts to fetch the position in a slot, and the record that will be asked for after that.
    RASTILE_ALWAYS_INLINE void prefetch_position(std::size_t slot) noexcept {
        constexpr std::size_t records_ahead = 32;
        if (slot + records_ahead >= slots_.size()) return;
        prefetch_to_write(&slots_[slot + records_ahead]);
        if (slots_[slot].holds_position || !slots_[slot].is_actor) return;
        prefetch_to_write(&actor_in(slot).position);
    }
    void note_move(std::uint32_t slot, Point to) {
        // A place in the list is believed only if the list agrees, so none needs resetting.
        const std::uint32_t place = slots_[slot].last_move;
        if (place < moves_.size() && moves_[place].slot == slot) {
            moves_[place].to = to;
        } else {
            slots_[slot].last_move = moves_.size();
            moves_.push_back({slot, to});
        }
    }

    /// Each slot is in each list once at most.
    [[nodiscard]] std::span<const Move> moves() const noexcept { return moves_; }
    [[nodiscard]] std::span<const std::uint32_t> touched() const noexcept { return touched_; }
    void forget_changes() noexcept;

private:
    struct Slot {
        Vec2 position;
        std::uint32_t generation = 1;
        std::uint32_t last_move : 29 = 0;  ///< Its place in `moves_`, if it has one.
        std::uint32_t touched : 1 = false;
        std::uint32_t is_actor : 1 = false;
        std::uint32_t holds_position : 1 = false;  ///< It is an actor that was never lent.
    };

    struct RemovedName {
        std::uint32_t slot = 0;
        std::uint32_t generation = 0;
        std::string name;
    };
    static constexpr std::size_t most_removed_names = 1024;

    /// Since the slot must hold one, the compiler need not read the entry to see that it does.
    [[nodiscard]] Actor& actor_in(std::size_t slot) noexcept {
        Actor* const actor = std::get_if<Actor>(&entries_[slot].thing);
        if (actor == nullptr) unreachable();
        return *actor;
    }

    std::uint32_t identity_;
    std::vector<Entry> entries_;
    std::vector<Slot> slots_;
    std::vector<std::uint32_t> free_slots_;
    std::uint64_t last_serial_ = 0;
    std::uint32_t last_camera_ = 0;
    std::vector<std::uint32_t> touched_;
    std::vector<Move> moves_;
    std::vector<RemovedName> removed_names_;  ///< A ring.
    std::size_t names_removed_ = 0;
};
using detail::SceneState;

}  // namespace rastile
