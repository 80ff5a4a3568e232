#pragma once
#include <array>
#include <functional>
#include <span>
#include <vector>

#include "render/views.hpp"

namespace rastile {

/// Holds the items that are far from every camera, and finds them as a camera comes near.
///
/// It is a hashed grid with a level for each size of item. An item is in the one cell that holds
/// its top-left corner. Items with the same parallax factor share a *plane*, on which each camera
/// watches one rectangle.
class SpatialIndex {
public:
    /// Makes room for the ids below `count`. Nothing else allocates, but for a new camera.
    void reserve(std::size_t count);

    /// Follows the cameras, which must last until the next call. Calls `wake` with each item that
    /// is now near one, and returns whether the watched areas changed.
    bool follow(std::span<const View> cameras, const std::function<void(std::uint32_t)>& wake);

    /// Takes an item with these world bounds, unless it is near a camera. Returns whether it did.
    bool insert_if_far(std::uint32_t id, Rect bounds, Point position, const Anchoring& anchoring);
    /// Does nothing if it does not hold the id.
    void erase(std::uint32_t id) noexcept;
    /// Returns true if it holds the id, and that is now near a camera.
    bool move(std::uint32_t id, Point position) noexcept;

private:
    static constexpr std::uint32_t none = UINT32_MAX;
    static constexpr int levels = 6;

    struct Plane {
        Vec2 factor{1, 1};
        std::array<std::uint32_t, levels> counts{};
    };
    struct Node {
        Rect box;  ///< On its plane.
        Point position;
        std::uint32_t bucket = none;
        std::uint32_t next = none;
        std::uint32_t previous = none;
        std::uint8_t plane = 0;
        std::uint8_t level = 0;
    };

    [[nodiscard]] static int cell_shift(int level) { return 8 + 2 * level; }
    [[nodiscard]] std::optional<std::size_t> plane_of(Vec2 factor);
    /// Returns whether the plane's watched areas changed.
    bool aim(std::size_t plane);
    [[nodiscard]] std::span<const Rect> watched(std::size_t plane) const {
        return std::span(watched_).subspan(plane * cameras_.size(), cameras_.size());
    }
    [[nodiscard]] bool is_near(std::size_t plane, Rect box) const;
    [[nodiscard]] std::uint32_t bucket_of(std::size_t plane, int level, Point cell) const;
    [[nodiscard]] std::uint32_t bucket_of(const Node& node) const;
    void link(std::uint32_t id) noexcept;
    void find(std::size_t plane, int level, Rect area,
              const std::function<void(std::uint32_t)>& wake) const;

    std::span<const View> cameras_;
    /// Items whose factor finds no room count as near.
    std::array<Plane, 16> planes_;
    std::size_t plane_count_ = 1;
    std::vector<Rect> watched_;  ///< By plane, then by camera.
    std::vector<Node> nodes_;    ///< By id.
    std::vector<std::uint32_t> buckets_;
};

}  // namespace rastile
