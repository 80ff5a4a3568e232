#pragma once
#include <rastile/runtime/contact.hpp>

#include <algorithm>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

// A *touch* is a note that two things met during the current tick. A step compares the touches
// with those that were live at the last step, and makes the events from the difference.

namespace rastile::collision {

using BodyIndex = std::uint32_t;
inline constexpr BodyIndex no_body = 0xFFFFFFFF;

struct TileTouch {
    BodyIndex body = 0;
    std::uint32_t layer_serial = 0;
    Point cell;
    Point normal;  ///< Of any length.
    PlacementId placement;
    Tile tile = no_tile;
    std::uint32_t teleports = 0;  ///< The body's, in this tick, before the touch.
    Response response = Response::solid;
    bool live = false;  ///< It still holds at the end of the tick.
    std::uint16_t region = 0;

    [[nodiscard]] auto key() const {
        return std::tie(body, layer_serial, cell.y, cell.x, response);
    }
};

struct PairTouch {
    BodyIndex first = 0;
    BodyIndex second = 0;
    Point normal;
    std::uint32_t teleports = 0;  ///< Of both bodies together.
    bool live = false;

    [[nodiscard]] auto key() const { return std::tie(first, second); }
};

/// A list of touches that drops repeats when it is full, so that it stays small even if the world
/// is never stepped.
template <class Touch>
class Touches {
public:
    Touches() { items_.reserve(64); }

    void add(const Touch& touch) {
        if (items_.size() == items_.capacity()) make_room();
        items_.push_back(touch);
    }
    /// As `add`, for a touch that is known to be no repeat.
    void add_new(const Touch& touch) { items_.push_back(touch); }
    void assign(std::span<const Touch> touches) { items_.assign(touches.begin(), touches.end()); }
    void copy_to(std::vector<Touch>& copy) const {
        copy.reserve(items_.capacity());
        copy = items_;
    }
    void clear() noexcept { items_.clear(); }
    void reserve(std::size_t count) { items_.reserve(count); }
    [[nodiscard]] std::span<Touch> items() noexcept { return items_; }

    /// By key; and of one key's touches, the one that speaks for it comes last.
    void sort() { sort(items_); }
    static void sort(std::span<Touch> touches) {
        std::sort(touches.begin(), touches.end(),
                  [](const Touch& a, const Touch& b) { return rank(a) < rank(b); });
    }

private:
    static auto rank(const Touch& touch) {
        return std::tuple_cat(
            touch.key(), std::tuple{touch.teleports, touch.live, -touch.normal.y, touch.normal.x});
    }

    void make_room() {
        sort();
        const auto same = [](const Touch& a, const Touch& b) { return rank(a) == rank(b); };
        items_.erase(std::unique(items_.begin(), items_.end(), same), items_.end());
        if (items_.size() * 2 > items_.capacity()) items_.reserve(items_.capacity() * 2);
    }

    std::vector<Touch> items_;
};

/// Calls `emit(touch, phase)` for every event, in the order of keys. `held` is what was live at
/// the last step, and both lists are sorted. `teleports(touch)` is its bodies' count as of now.
template <class Touch, class Teleports, class Emit>
void compare_touches(std::span<const Touch> held, std::span<const Touch> fresh,
                     const Teleports& teleports, const Emit& emit) {
    auto old = held.begin();
    for (auto next = fresh.begin(); next != fresh.end();) {
        for (; old != held.end() && old->key() < next->key(); ++old) emit(*old, Phase::exit);
        const Touch* open = old != held.end() && old->key() == next->key() ? &*old++ : nullptr;
        const Touch& first = *next;
        while (next != fresh.end() && next->key() == first.key()) ++next;
        const Touch& last = next[-1];

        const std::uint32_t jumps = teleports(first);
        if (open == nullptr && first.teleports < jumps) emit(*(open = &first), Phase::enter);
        if (open != nullptr && jumps > 0) emit(*std::exchange(open, nullptr), Phase::exit);
        if (last.teleports < jumps) continue;
        if (open == nullptr) emit(last, Phase::enter);
        if (open != nullptr && last.live) emit(last, Phase::stay);
        if (!last.live) emit(open != nullptr ? *open : last, Phase::exit);
    }
    for (; old != held.end(); ++old) emit(*old, Phase::exit);
}

}  // namespace rastile::collision
