#pragma once
#include <rastile/runtime/renderer.hpp>

#include <vector>

#include "render/cell_reading.hpp"
#include "render/stamps.hpp"

namespace rastile {

/// The cells of one tilemap that one camera can see, kept from frame to frame.
class CellWindow {
public:
    struct Row {
        CellLine line;
        Interval slots;
        TileKey* keys = nullptr;   ///< `keys[0]` is in `slots.begin`.
        Interval edited;           ///< Holds every slot whose key has the `edited_flag`.
        bool may_animate = false;  ///< False only if no cell of it is animated.

        [[nodiscard]] TileKey& key(int slot) const { return keys[slot - slots.begin]; }
    };

    [[nodiscard]] Interval lines() const { return lines_; }
    [[nodiscard]] const Row& row(int line) const { return rows_[line & (rows_.size() - 1)]; }

    /// Keeps the cells whose corners are within `corners`. Reads only those that enter, and gives
    /// how many they were. Throws `limit-exceeded` if there are absurdly many.
    std::int64_t show(const Tilemap& tilemap, Rect corners);

    /// Notes cells for `read_changes`. Costs only those that are in the window.
    void mark_edited(const Projection& projection, Rect cells) noexcept;

    /// Reads the cells that were marked, and if `advancing`, those whose animation has just
    /// advanced. Calls `changed` with the pixels of the map that look different for it.
    template <class Changed>
    void read_changes(const Tilemap& tilemap, const Stamps& stamps, bool advancing,
                      CellVisits& visits, const Changed& changed) {
        if (!any_edited_ && !advancing) return;
        for (int line = lines_.begin; line < lines_.end; ++line) {
            Row& row = writable_row(line);
            const bool animating = advancing && row.may_animate;
            const Interval slots = animating ? row.slots : row.edited.intersected(row.slots);
            row.may_animate &= !animating;
            row.edited = {};
            for (int slot = slots.begin; slot < slots.end; ++slot) {
                TileKey& key = row.key(slot);
                const bool edited = (key & edited_flag) != 0;
                const TileKey old = key & ~edited_flag;
                const bool advanced = advancing && stamps.changed(old);
                if (edited || advanced) {
                    visit_cells(tilemap, row.line, {slot, slot + 1}, &key,
                                edited ? visits.edit : visits.animation);
                }
                if (key != old || advanced) {
                    changed(
                        stamps.bounds(old).united(stamps.bounds(key)).moved(row.line.corner(slot)));
                }
                row.may_animate |= stamps.may_animate(key);
            }
        }
        any_edited_ = false;
    }

    /// Makes the next `show` look at every line, because the map's bounds or sheets changed.
    void invalidate() noexcept;

    /// Drops every cell, and keeps the memory.
    void clear() noexcept {
        lines_ = {};
        invalidate();
    }

private:
    static constexpr TileKey edited_flag = TileKey{1} << 31;

    Row& writable_row(int line) { return rows_[line & (rows_.size() - 1)]; }
    void reserve(const Tilemap& tilemap, Rect corners);

    std::optional<Rect> corners_;
    Interval lines_;
    std::vector<Row> rows_;  ///< A ring, whose size is a power of two.
    std::vector<TileKey> keys_;
    int row_capacity_ = 0;
    bool any_edited_ = false;
};

}  // namespace rastile
