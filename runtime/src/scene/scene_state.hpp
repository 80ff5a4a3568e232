#pragma once
#include <rastile/runtime/scene.hpp>

#include <array>
#include <memory>
#include <span>
#include <variant>
#include <vector>

#include "core/prefetch.hpp"

namespace rastile {

class Drawable;
class DrawList;

struct PlacedTilemap {
    Placement placement;
    std::shared_ptr<Tilemap> tilemap;
};

/// One slot of a scene.
struct Entry {
    std::variant<std::monostate, PlacedTilemap, Actor, Text, Shape> thing;
    /// Its place in the order of insertion, from 1. 0 if the slot is free.
    std::uint64_t serial = 0;
    /// The retained renderer's, for each `EntryPart`. They go when the thing does.
    std::array<std::unique_ptr<Drawable>, 2> kept;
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
class SceneState {
public:
    SceneState();
    ~SceneState();

    [[nodiscard]] static SceneState& of(Scene& scene) noexcept { return *scene.state_; }

    Color background = black;
    std::int64_t time_ms = 0;
    std::vector<CameraEntry> cameras;
    std::unique_ptr<DrawList> draw_list;  ///< The retained renderer's.

    /// Unique in this process, and never 0.
    [[nodiscard]] std::uint32_t identity() const noexcept { return identity_; }
    [[nodiscard]] std::span<Entry> entries() noexcept { return entries_; }

    template <class Thing>
    [[nodiscard]] Id<Thing> id_of(std::uint32_t slot) const noexcept {
        return {slot, slots_[slot].generation, identity_};
    }
    template <class Thing>
    [[nodiscard]] bool holds(Id<Thing> id) const noexcept {
        return id.scene == identity_ && id.slot < slots_.size() &&
               slots_[id.slot].generation == id.generation;
    }

    /// Gives the slot.
    std::uint32_t insert(decltype(Entry::thing) thing);
    void erase(std::uint32_t slot);
    CameraId insert(Camera camera);

    /// Notes that anything about a slot may have changed.
    void touch(std::uint32_t slot) {
        if (slots_[slot].touched) return;
        touched_.push_back(slot);
        slots_[slot].touched = true;
    }
    /// Null if the id is stale. It does not read the entry, which in a crowd is a cache miss.
    [[nodiscard]] Vec2* position_of(ActorId id) const noexcept {
        return holds(id) ? slots_[id.slot].actor_position : nullptr;
    }
    [[gnu::always_inline]] void prefetch_position(std::size_t slot) const noexcept {
        if (slot < slots_.size()) prefetch_to_write(slots_[slot].actor_position);
    }
    void note_move(std::uint32_t slot, Point to) {
        // A place in the list is believed only if the list agrees, so none needs resetting.
        std::uint32_t& place = slots_[slot].last_move;
        if (place < moves_.size() && moves_[place].slot == slot) {
            moves_[place].to = to;
        } else {
            place = static_cast<std::uint32_t>(moves_.size());
            moves_.push_back({slot, to});
        }
    }

    /// Each slot is in each list once at most.
    [[nodiscard]] std::span<const Move> moves() const noexcept { return moves_; }
    [[nodiscard]] std::span<const std::uint32_t> touched() const noexcept { return touched_; }
    void forget_changes() noexcept;

private:
    struct Slot {
        Vec2* actor_position = nullptr;
        std::uint32_t generation = 1;
        std::uint32_t last_move = 0;
        bool touched = false;
    };

    void note_address(std::uint32_t slot);

    std::uint32_t identity_;
    std::vector<Entry> entries_;
    std::vector<Slot> slots_;
    std::vector<std::uint32_t> free_slots_;
    std::uint64_t last_serial_ = 0;
    std::uint32_t last_camera_ = 0;
    std::vector<std::uint32_t> touched_;
    std::vector<Move> moves_;
};

}  // namespace rastile
