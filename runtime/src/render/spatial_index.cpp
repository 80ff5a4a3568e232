#include "render/spatial_index.hpp"

#include <bit>
#include <cmath>
#include <utility>

namespace rastile {
namespace {

/// Within this, the two halves of a parallax shift can be rounded apart without saturating.
bool is_moderate(Vec2 shift) {
    return std::abs(shift.x) < max_coordinate / 4.0 && std::abs(shift.y) < max_coordinate / 4.0;
}

/// What a camera sees of a plane, with a margin. It is rounded outward, so that it seldom changes.
Rect watched_area(const View& view, Vec2 factor) {
    constexpr int margin = 8;  // For the rounding of parallax.
    constexpr int step = 128;
    if (view.pixels.empty()) return {};
    const Point shift = view.shift({.parallax = {factor}});
    if (!is_moderate(to_vec2(shift - view.shift({})))) return inflated({}, 3 * max_coordinate);
    const Rect seen = inflated(view.to_plane(view.pixels).moved(-shift), margin);
    return Rect::from_edges(seen.x & -step, seen.y & -step, (seen.right() + step - 1) & -step,
                            (seen.bottom() + step - 1) & -step);
}

}  // namespace

void SpatialIndex::reserve(std::size_t count) {
    nodes_.resize(count);
    if (count <= buckets_.size()) return;
    buckets_.assign(std::bit_ceil(count), none);
    for (Plane& plane : planes_) plane.counts = {};
    for (std::uint32_t id = 0; id < count; ++id) {
        if (nodes_[id].bucket != none) link(id);
    }
}

bool SpatialIndex::aim(std::size_t plane) {
    bool changed = false;
    for (std::size_t camera = 0; camera < cameras_.size(); ++camera) {
        const Rect area = watched_area(cameras_[camera], planes_[plane].factor);
        changed |= std::exchange(watched_[plane * cameras_.size() + camera], area) != area;
    }
    return changed;
}

bool SpatialIndex::follow(std::span<const View> cameras,
                          const std::function<void(std::uint32_t)>& wake) {
    bool any_changed = cameras.size() != cameras_.size();
    if (any_changed) watched_.assign(planes_.size() * cameras.size(), {});
    cameras_ = cameras;
    for (std::size_t plane = 0; plane < plane_count_; ++plane) {
        if (!aim(plane)) continue;
        any_changed = true;
        for (int level = 0; level < levels; ++level) {
            if (planes_[plane].counts[level] == 0) continue;
            for (const Rect area : watched(plane)) find(plane, level, area, wake);
        }
    }
    return any_changed;
}

void SpatialIndex::find(std::size_t plane, int level, Rect area,
                        const std::function<void(std::uint32_t)>& wake) const {
    const auto search = [&](std::uint32_t first) {
        for (std::uint32_t id = first; id != none; id = nodes_[id].next) {
            const Node& node = nodes_[id];
            if (node.plane == plane && node.level == level && node.box.overlaps(area)) wake(id);
        }
    };
    // An item reaches at most one cell to the right and down.
    const int shift = cell_shift(level);
    const Rect cells = Rect::from_edges((area.x >> shift) - 1, (area.y >> shift) - 1,
                                        (area.right() >> shift) + 1, (area.bottom() >> shift) + 1);
    if (cells.area() > std::ssize(buckets_)) {
        for (const std::uint32_t first : buckets_) search(first);
        return;
    }
    for (int y = cells.y; y < cells.bottom(); ++y) {
        for (int x = cells.x; x < cells.right(); ++x)
            search(buckets_[bucket_of(plane, level, {x, y})]);
    }
}

std::optional<std::size_t> SpatialIndex::plane_of(Vec2 factor) {
    for (std::size_t plane = 0; plane < plane_count_; ++plane) {
        if (planes_[plane].factor == factor) return plane;
    }
    const auto is_empty = [](const Plane& plane) { return plane.counts == Plane{}.counts; };
    const std::size_t plane =
        plane_count_ < planes_.size()
            ? plane_count_++
            : std::find_if(planes_.begin() + 1, planes_.end(), is_empty) - planes_.begin();
    if (plane == planes_.size()) return std::nullopt;
    planes_[plane].factor = factor;
    aim(plane);
    return plane;
}

bool SpatialIndex::is_near(std::size_t plane, Rect box) const {
    return std::ranges::any_of(watched(plane), [&](Rect area) { return area.overlaps(box); });
}

std::uint32_t SpatialIndex::bucket_of(std::size_t plane, int level, Point cell) const {
    const std::uint64_t hash = static_cast<std::uint32_t>(cell.x) * 0x9E3779B97F4A7C15 +
                               static_cast<std::uint32_t>(cell.y) * 0xC2B2AE3D27D4EB4F +
                               (plane * levels + level) * 0x165667B19E3779F9;
    return static_cast<std::uint32_t>(hash >> 32 & (buckets_.size() - 1));
}

std::uint32_t SpatialIndex::bucket_of(const Node& node) const {
    const int shift = cell_shift(node.level);
    return bucket_of(node.plane, node.level, {node.box.x >> shift, node.box.y >> shift});
}

void SpatialIndex::link(std::uint32_t id) noexcept {
    Node& node = nodes_[id];
    node.bucket = bucket_of(node);
    node.previous = none;
    node.next = std::exchange(buckets_[node.bucket], id);
    if (node.next != none) nodes_[node.next].previous = id;
    ++planes_[node.plane].counts[node.level];
}

bool SpatialIndex::insert_if_far(std::uint32_t id, Rect bounds, Point position,
                                 const Anchoring& anchoring) {
    if (bounds.empty()) return true;  // No camera can come near it, so it is not kept.
    const auto [factor, origin] = anchoring.parallax;
    const Vec2 offset{(1 - factor.x) * origin.x, (1 - factor.y) * origin.y};
    const auto plane =
        anchoring.space == Space::world && is_moderate(offset) ? plane_of(factor) : std::nullopt;
    const Rect box = bounds.moved(snap(offset));
    if (!plane || is_near(*plane, box)) return false;
    int level = 0;
    while (level < levels && std::max(box.width, box.height) > 1 << cell_shift(level)) ++level;
    if (level == levels) return false;
    nodes_[id] = {.box = box,
                  .position = position,
                  .plane = static_cast<std::uint8_t>(*plane),
                  .level = static_cast<std::uint8_t>(level)};
    link(id);
    return true;
}

void SpatialIndex::erase(std::uint32_t id) noexcept {
    Node& node = nodes_[id];
    if (node.bucket == none) return;
    (node.previous != none ? nodes_[node.previous].next : buckets_[node.bucket]) = node.next;
    if (node.next != none) nodes_[node.next].previous = node.previous;
    node.bucket = none;
    --planes_[node.plane].counts[node.level];
}

bool SpatialIndex::move(std::uint32_t id, Point position) noexcept {
    Node& node = nodes_[id];
    if (node.bucket == none) return false;
    node.box = node.box.moved(position - std::exchange(node.position, position));
    if (bucket_of(node) != node.bucket) {
        erase(id);
        link(id);
    }
    return is_near(node.plane, node.box);
}

}  // namespace rastile
