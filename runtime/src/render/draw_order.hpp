#pragma once
#include <span>
#include <vector>

#include "render/draw_key.hpp"

namespace rastile {

/// What a frame needs to know of each thing that it may draw.
struct DrawItem {
    Rect bounds;  ///< In the world or on the screen, before parallax. Empty if it draws nothing.
    Point position;
    /// Set if it is fixed in the world, and drawing it is no more than laying this on `bounds`.
    const Block* block = nullptr;
    std::uint32_t id = 0;  ///< Twice its entry's slot, plus its `EntryPart`.
    std::uint32_t groups = 0;
    bool fixed_in_world = true;
    bool has_feet = false;
};

/// A scene's items, kept sorted by their keys. A few changes cost the distance that they move;
/// many cost one linear sort.
class PaintOrder {
public:
    /// Neighbours share a bounding box, so that a frame can pass over those far from its view.
    static constexpr std::size_t run_length = 64;

    [[nodiscard]] bool holds(std::uint32_t id) const {
        return id < places_.size() && places_[id] != nowhere;
    }
    [[nodiscard]] const DrawItem& item(std::uint32_t id) const { return items_[places_[id]]; }
    [[nodiscard]] const DrawKey& key(std::uint32_t id) const { return keys_[places_[id]]; }

    /// Adds the item of an id, or replaces it.
    void put(const DrawItem& item, const DrawKey& key);
    void erase(std::uint32_t id);
    /// Passes over an id that it does not hold.
    void move(std::uint32_t id, Point to) {
        if (!holds(id)) return;
        const std::size_t place = places_[id];
        DrawItem& item = items_[place];
        const Point by = to - item.position;
        item.position = to;
        item.bounds = item.bounds.moved(by);
        runs_[place / run_length].state = RunState::changing;
        if (!item.has_feet || by.y == 0) return;
        keys_[place].feet += by.y;
        reposition(place);
    }

    /// Finishes a batch of changes. The rest is valid only after it.
    void settle();
    [[nodiscard]] std::span<const DrawItem> items() const { return items_; }
    /// Whether some item of the run may show in an area of the world.
    [[nodiscard]] bool run_may_touch(std::size_t run, Rect world) const {
        return runs_[run].state != RunState::measured || runs_[run].bounds.overlaps(world);
    }

private:
    static constexpr std::uint32_t nowhere = UINT32_MAX;

    /// A run is measured only once it has rested for a frame: a crowd on the move would be measured
    /// in vain.
    enum class RunState : std::uint32_t { changing, resting, measured };
    struct Run {
        Rect bounds;
        RunState state = RunState::changing;
    };

    void reposition(std::size_t place);
    void renumber(std::size_t begin, std::size_t end);
    void sort_all();
    void measure_run(std::size_t run);

    std::vector<DrawItem> items_;
    std::vector<DrawKey> keys_;
    std::vector<std::uint32_t> places_;  ///< By id.
    std::vector<Run> runs_;
    std::size_t erased_ = 0;  ///< Their places stay, as blanks, until the next sort.
    std::size_t shifted_ = 0;
    bool unsorted_ = false;

    std::vector<std::uint32_t> ranking_;
    std::vector<std::uint32_t> spare_ranking_;
    std::vector<DrawItem> spare_items_;
    std::vector<DrawKey> spare_keys_;
};

}  // namespace rastile
