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
    bool fixed_in_world = true;  ///< It has no parallax and no frame effects, so it just scrolls.
    bool has_feet = false;
    bool in_pieces = false;  ///< It is binned as rows or as blits, not whole.
};

/// The items near a camera, kept sorted by their keys. A few changes cost the distance that they
/// move; many cost one linear sort.
class PaintOrder {
public:
    /// Makes room for the ids below `count`, so that nothing else allocates.
    void reserve(std::size_t count);

    [[nodiscard]] bool holds(std::uint32_t id) const { return places_[id] != nowhere; }
    [[nodiscard]] const DrawItem& item(std::uint32_t id) const { return items_[places_[id]]; }
    [[nodiscard]] const DrawKey& key(std::uint32_t id) const { return keys_[places_[id]]; }

    /// Adds the item of an id, or replaces it.
    void put(const DrawItem& item, const DrawKey& key);
    void erase(std::uint32_t id);
    void set_block(std::uint32_t id, const Block* block) { items_[places_[id]].block = block; }

    void move(std::uint32_t id, Point to) {
        const std::size_t place = places_[id];
        DrawItem& item = items_[place];
        const Point by = to - item.position;
        item.position = to;
        item.bounds = item.bounds.moved(by);

        if (!item.has_feet || by.y == 0) return;
        keys_[place].feet += by.y;
        if (!unsorted_) reposition(place);
    }

    /// Finishes a batch of changes. The rest is valid only after it.
    void settle();
    [[nodiscard]] std::span<const DrawItem> items() const { return items_; }
    [[nodiscard]] std::span<const DrawKey> keys() const { return keys_; }
    [[nodiscard]] std::size_t capacity() const { return items_.capacity(); }

    /// The id of the blank that an erased item leaves in `items`.
    static constexpr std::uint32_t nowhere = UINT32_MAX;

private:
    void reposition(std::size_t place);
    void renumber(std::size_t begin, std::size_t end);
    void sort_all();

    std::vector<DrawItem> items_;
    std::vector<DrawKey> keys_;
    std::vector<std::uint32_t> places_;  ///< By id.

    std::size_t erased_ = 0;  ///< Their places stay, as blanks, until the next sort.
    std::size_t shifted_ = 0;
    bool unsorted_ = false;

    std::vector<std::uint32_t> ids_by_serial_;  ///< Empty if items have come or gone since.
    std::vector<std::uint32_t> ranking_;
    std::vector<std::uint32_t> spare_ranking_;
    std::vector<DrawItem> spare_items_;
    std::vector<DrawKey> spare_keys_;
};

}  // namespace rastile
