#include "tilemap/collision_grid.hpp"

#include <rastile/core/diagnostic.hpp>

#include <bit>

namespace rastile {

void Patches::add(Rect area) noexcept {
    if (area.empty()) return;
    if (count_ < areas_.size()) {
        areas_[count_++] = area;
        return;
    }
    const auto growth = [&](Rect patch) { return patch.united(area).area() - patch.area(); };
    Rect& nearest = *std::ranges::min_element(areas_, {}, growth);
    nearest = nearest.united(area);
}

CollisionGrid::CollisionGrid(std::shared_ptr<Tilemap> tilemap, TilePolicies policies)
    : tilemap_(std::move(tilemap)), policies_(std::move(policies)) {
    used_ = tilemap_->bounds();
    if (used_ == addressable_cells(tilemap_->projection())) {
        used_ = {};
        for (const Rect chunk : store_of(*tilemap_).chunk_areas()) used_ = used_.united(chunk);
    }
    changed_.add(used_);
    store_of(*tilemap_).add_watcher(*this);
}

CollisionGrid::~CollisionGrid() {
    store_of(*tilemap_).remove_watcher(*this);
}

void CollisionGrid::set_tile_policy(std::uint32_t id, TilePolicy policy) {
    const TilePolicy& kept = policies_.by_tile[id] = std::move(policy);
    const auto distinct = store_of(*tilemap_).distinct();
    bool is_in_use = false;  // Cells of a tile that has no shape yet are noted as changed already.
    for (std::size_t key = 0; key < shapes_.size(); ++key) {
        if (tile_id(distinct[key].tile) != id) continue;
        shapes_[key] = make_shape(kept, distinct[key].tile);
        is_in_use = true;
    }
    if (is_in_use) changed_.add(used_);
}

void CollisionGrid::set_cell_policy(Point cell, std::optional<TilePolicy> policy) {
    if (!tilemap_->bounds().contains(cell)) {
        throw Error("outside-map", "cannot set the policy of a cell outside the map",
                    "stay within the map's bounds, or resize it");
    }
    if (policy) {
        overrides_[{cell.y, cell.x}] = {std::move(*policy)};
    } else {
        overrides_.erase({cell.y, cell.x});
    }
    changed_.add(Rect::at(cell, {1, 1}));
}

void CollisionGrid::cells_changed(Rect area) noexcept {
    used_ = used_.united(area);
    changed_.add(area);
}

void CollisionGrid::layout_changed() noexcept {
    shapes_.clear();
    changed_.add(used_);
}

CellShape CollisionGrid::make_shape(const TilePolicy& policy, Tile tile) {
    CellShape shape(policy, tile, *tilemap_);
    reach_ = reach_.united(shape.bounds);
    features_.solids |= shape.response == Response::solid;
    features_.triggers |= shape.response == Response::trigger;
    features_.slopes |= !shape.edges.empty();
    features_.polygons |= !policy.shape.empty();
    features_.regions |= policy.region != 0;
    return shape;
}

void CollisionGrid::update_overrides(Rect cells) {
    auto next = overrides_.lower_bound({cells.y, cells.x});
    for (; next != overrides_.end() && next->first.first < cells.bottom(); ++next) {
        const Point cell{next->first.second, next->first.first};
        auto& [policy, shape] = next->second;
        if (cells.contains(cell)) shape = make_shape(policy, tilemap_->get(cell));
    }
}

Patches CollisionGrid::update() {
    for (const auto& entry : store_of(*tilemap_).distinct().subspan(shapes_.size())) {
        const auto listed = policies_.by_tile.find(tile_id(entry.tile));
        const bool is_listed = listed != policies_.by_tile.end();
        shapes_.push_back(make_shape(is_listed ? listed->second : policies_.others, entry.tile));
    }
    for (const Rect cells : changed_.areas()) update_overrides(cells);
    extent_ = pixels_of(used_);
    Patches pixels;
    for (const Rect cells : changed_.areas()) pixels.add(pixels_of(cells));
    changed_.clear();
    return pixels;
}

std::optional<std::uint64_t> CollisionGrid::plain_walls(Point first, Filter filter) const noexcept {
    constexpr int side = 8;
    if (!overrides_.empty() || !Rect::at({}, cell_size()).contains(reach_)) return std::nullopt;
    std::array<TileKey, std::size_t{side} * side> keys;
    for (int row = 0; row < side; ++row) {
        store_of(*tilemap_).read(first + Point{0, row}, {1, 0},
                                 std::span(keys).subspan(row * side, side));
    }
    std::uint64_t filled = 0;
    for (std::size_t i = 0; i < keys.size(); ++i) filled |= std::uint64_t{keys[i] != 0} << i;
    std::uint64_t walls = 0;
    for (; filled != 0; filled &= filled - 1) {
        const int bit = std::countr_zero(filled);
        const CellShape& shape = shapes_[keys[bit]];
        if (shape.response == Response::none || !filter.meets(shape.filter)) continue;
        if (!shape.is_plain_wall) return std::nullopt;
        walls |= std::uint64_t{1} << bit;
    }
    return walls;
}

Rect CollisionGrid::pixels_of(Rect cells) const noexcept {
    if (cells.empty() || reach_.empty()) return {};
    // Of staggered rows or columns, the second can stick out further than the first.
    const auto outermost = [](int first, int last) {
        return std::array{first, std::min(first + 1, last), last};
    };
    Rect pixels;
    for (const int y : outermost(cells.y, cells.bottom() - 1)) {
        for (const int x : outermost(cells.x, cells.right() - 1)) {
            pixels = pixels.united(reach_.moved(corner_of({x, y})));
        }
    }
    return pixels;
}

Rect CollisionGrid::cells_with_corners_in(Rect corners) const noexcept {
    if (corners.empty()) return {};
    const auto [width, height] = cell_size();
    return Rect::from_edges(ceil_div(corners.x, width), ceil_div(corners.y, height),
                            ceil_div(corners.right(), width), ceil_div(corners.bottom(), height))
        .intersected(used_);
}

}  // namespace rastile
