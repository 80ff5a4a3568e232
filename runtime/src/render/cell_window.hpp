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
        Lane lane;
        Interval slots;
        TileKey* keys = nullptr;   ///< `keys[0]` is in `slots.begin`.
        Interval edited;           ///< Holds every slot whose key has the `edited_flag`.
        bool may_animate = false;  ///< False only if no cell of it is animated.

        [[nodiscard]] TileKey& key(int slot) const { return keys[slot - slots.begin]; }
    };

    [[nodiscard]] Interval lanes() const { return lanes_; }
    [[nodiscard]] const Row& row(int lane) const { return rows_[lane & (rows_.size() - 1)]; }

    /// Keeps the cells whose corners are within `corners`. Reads only those that enter, and gives
    /// how many they were. Throws `limit-exceeded` if there are absurdly many.
    std::int64_t show(const Tilemap& tilemap, Rect corners);

    /// Notes cells for `take_changes`. Costs only those that are in the window.
    void mark_edited(const Projection& projection, Rect cells) noexcept;

    /// Reads the cells that were marked, and if `turning`, those whose animation has just turned.
    /// Calls `changed` with the pixels of the map that look different for it.
    template <class Changed>
    void take_changes(const Tilemap& tilemap, const Stamps& stamps, bool turning,
                      CellVisits& visits, const Changed& changed) {
        if (!any_edited_ && !turning) return;
        for (int lane = lanes_.begin; lane < lanes_.end; ++lane) {
            Row& row = writable_row(lane);
            const bool animating = turning && row.may_animate;
            const Interval slots = animating ? row.slots : row.edited.intersected(row.slots);
            row.may_animate &= !animating;
            row.edited = {};
            for (int slot = slots.begin; slot < slots.end; ++slot) {
                TileKey& key = row.key(slot);
                const bool edited = (key & edited_flag) != 0;
                const TileKey old = key & ~edited_flag;
                const bool turned = turning && stamps.turned(old);
                if (edited || turned) {
                    visit_cells(tilemap, row.lane, {slot, slot + 1}, &key,
                                edited ? visits.edit : visits.animation);
                }
                if (key != old || turned) {
                    changed(
                        stamps.bounds(old).united(stamps.bounds(key)).moved(row.lane.corner(slot)));
                }
                row.may_animate |= stamps.may_turn(key);
            }
        }
        any_edited_ = false;
    }

    /// Makes the next `show` look at every lane, because the map's bounds or sheets changed.
    void reconsider() noexcept;

private:
    static constexpr TileKey edited_flag = TileKey{1} << 31;

    Row& writable_row(int lane) { return rows_[lane & (rows_.size() - 1)]; }
    void reserve(const Tilemap& tilemap, Rect corners);

    std::optional<Rect> corners_;
    Interval lanes_;
    std::vector<Row> rows_;  ///< A ring, whose size is a power of two.
    std::vector<TileKey> keys_;
    int row_capacity_ = 0;
    bool any_edited_ = false;
};

}  // namespace rastile
