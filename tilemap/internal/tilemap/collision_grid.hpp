#pragma once
#include <algorithm>
#include <array>
#include <map>
#include <memory>
#include <optional>
#include <utility>

#include "tilemap/cell_lines.hpp"
#include "tilemap/cell_shape.hpp"
#include "tilemap/cell_store.hpp"

namespace rastile {

/// A few rectangles that cover all that were added.
class Patches {
public:
    void add(Rect area) noexcept;
    void clear() noexcept { count_ = 0; }
    [[nodiscard]] std::span<const Rect> areas() const noexcept { return {areas_.data(), count_}; }

private:
    std::array<Rect, 8> areas_;
    std::size_t count_ = 0;
};

/// A tilemap seen through its policies. It holds a shape for each distinct tile and for each
/// override, and nothing for a cell. Pixels are the tilemap's own.
class CollisionGrid final : private CellWatcher {
public:
    /// What the shapes include, so that a solver can skip what cannot occur.
    struct Features {
        bool solids = false;
        bool triggers = false;
        bool slopes = false;
        bool polygons = false;
        bool regions = false;
    };

    CollisionGrid(std::shared_ptr<Tilemap> tilemap, TilePolicies policies);
    CollisionGrid(const CollisionGrid&) = delete;
    CollisionGrid& operator=(const CollisionGrid&) = delete;
    ~CollisionGrid();

    void set_tile_policy(std::uint32_t id, TilePolicy policy);
    void set_cell_policy(Point cell, std::optional<TilePolicy> policy);

    /// Catches up with edits, which must be done before reading. Gives the pixels they affect.
    Patches update();
    [[nodiscard]] bool outdated() const noexcept { return !changed_.areas().empty(); }

    [[nodiscard]] Tilemap& tilemap() const noexcept { return *tilemap_; }
    [[nodiscard]] const std::shared_ptr<Tilemap>& shared_tilemap() const noexcept {
        return tilemap_;
    }
    [[nodiscard]] bool is_orthogonal() const noexcept {
        return tilemap_->projection().orientation == Orientation::orthogonal;
    }
    [[nodiscard]] Size cell_size() const noexcept { return tilemap_->projection().cell; }
    [[nodiscard]] Features features() const noexcept { return features_; }
    /// No shape lies outside these pixels.
    [[nodiscard]] Rect extent() const noexcept { return extent_; }
    [[nodiscard]] Point corner_of(Point cell) const noexcept {
        if (!is_orthogonal()) return tilemap_->projection().cell_box(cell).origin();
        return {cell.x * cell_size().width, cell.y * cell_size().height};
    }
    [[nodiscard]] const CellShape& shape_at(Point cell) const noexcept {
        return shape_at(cell, store_of(*tilemap_).key(cell));
    }

    /// A bit for each of 8 × 8 cells, row by row, that is solid all over to `filter`. Nothing if
    /// any other shape may lie there. The grid must be orthogonal.
    [[nodiscard]] std::optional<std::uint64_t> plain_walls(Point first,
                                                           Filter filter) const noexcept;

    /// Calls `visit(cell, tile, shape)`, line by line, for every cell that collides and whose
    /// shape may touch `pixels`.
    template <class Visit>
    void for_each_cell(Rect pixels, const Visit& visit) const {
        const Rect corners = corners_touching(pixels.intersected(extent_), reach_);
        if (is_orthogonal()) {
            const Rect cells = cells_with_corners_in(corners);
            for (int y = cells.y; y < cells.bottom(); ++y) {
                visit_run({cells.x, y}, {1, 0}, cells.width, visit);
            }
            return;
        }
        const Projection& projection = tilemap_->projection();
        const Interval lines =
            lines_at(projection, corners).intersected(lines_in(projection, used_));
        for (int index = lines.begin; index < lines.end; ++index) {
            const CellLine line = cell_line(projection, index);
            const Interval slots = line.slots_at(corners).intersected(line.slots_in(used_));
            visit_run(line.cell(slots.begin), line.cell_step, slots.size(), visit);
        }
    }

private:
    struct Override {
        TilePolicy policy;
        CellShape shape;
    };

    void cells_changed(Rect area) noexcept override;
    void layout_changed() noexcept override;

    [[nodiscard]] const CellShape& shape_at(Point cell, TileKey key) const noexcept {
        if (overrides_.empty()) return shapes_[key];
        const auto found = overrides_.find({cell.y, cell.x});
        return found == overrides_.end() ? shapes_[key] : found->second.shape;
    }
    template <class Visit>
    void visit_run(Point first, Point step, int length, const Visit& visit) const {
        const CellStore& store = store_of(*tilemap_);
        std::array<TileKey, CellStore::chunk_side> keys;
        for (int done = 0; done < length; done += CellStore::chunk_side) {
            const int count = std::min(CellStore::chunk_side, length - done);
            store.read(first + step * done, step, std::span(keys).first(count));
            for (int i = 0; i < count; ++i) {
                if (keys[i] == 0) continue;
                const Point cell = first + step * (done + i);
                const CellShape& shape = shape_at(cell, keys[i]);
                if (shape.response == Response::none) continue;
                visit(cell, store.distinct()[keys[i]].tile, shape);
            }
        }
    }
    /// On an orthogonal grid.
    [[nodiscard]] Rect cells_with_corners_in(Rect corners) const noexcept;
    [[nodiscard]] Rect pixels_of(Rect cells) const noexcept;
    CellShape make_shape(const TilePolicy& policy, Tile tile);
    void update_overrides(Rect cells);

    std::shared_ptr<Tilemap> tilemap_;
    TilePolicies policies_;
    std::vector<CellShape> shapes_;                      ///< By key.
    std::map<std::pair<int, int>, Override> overrides_;  ///< By row, then column.
    Patches changed_;                                    ///< In cells.
    Rect used_;                                          ///< No cell outside has held a tile.
    Rect reach_;                                         ///< Around all shapes, from their cells.
    Rect extent_;
    Features features_;
};

}  // namespace rastile
