#pragma once
#include <rastile/runtime/navigation.hpp>

#include <array>
#include <bitset>
#include <unordered_map>

#include "collision/state.hpp"
#include "tilemap/lattice.hpp"

namespace rastile::navigation {

/// What searches read of a square of sites, row by row.
struct Block {
    static constexpr int side = 32;
    static constexpr int area = side * side;

    [[nodiscard]] static constexpr Point origin_of(Point site) {
        return {site.x & -side, site.y & -side};
    }
    [[nodiscard]] static constexpr int index_of(Point site) {
        return (site.y & (side - 1)) * side + (site.x & (side - 1));
    }

    Point origin;
    Rect pixels;  ///< Around all that it was made from, in the world.
    bool outdated = true;
    std::array<std::uint8_t, area> costs{};  ///< 0 where a path cannot enter.
    std::array<std::uint8_t, area> exits{};  ///< A bit for each of `Terrain::steps` that is open.
    std::bitset<area> opaque;
};

/// A hash of `Block::origin`.
struct OriginHash {
    [[nodiscard]] std::size_t operator()(Point origin) const noexcept {
        return static_cast<std::size_t>(origin.x / Block::side) * 40503 +
               static_cast<std::size_t>(origin.y / Block::side);
    }
};

/// The walls and costs of a grid, by site. It reads a block when that is first asked for, and keeps
/// it until an edit touches it.
class Terrain final : private CellWatcher {
public:
    Terrain(collision::State& world, PlacementId placement, NavOptions options);
    Terrain(const Terrain&) = delete;
    Terrain& operator=(const Terrain&) = delete;
    ~Terrain();

    /// Catches up with the world, which must be done before reading.
    void refresh();
    /// While this stays the same, so do all the blocks that were handed out.
    [[nodiscard]] std::uint64_t revision() const noexcept { return revision_; }

    [[nodiscard]] const Projection& projection() const noexcept { return tilemap_->projection(); }
    [[nodiscard]] const Lattice& lattice() const noexcept { return lattice_; }
    [[nodiscard]] std::span<const Point> steps() const noexcept {
        return lattice_.steps(options_.adjacency == Adjacency::edges_and_corners);
    }
    [[nodiscard]] int highest_cost() const noexcept { return highest_cost_; }
    [[nodiscard]] bool contains(Point cell) const noexcept {
        return tilemap_->bounds().contains(cell);
    }
    /// Where the grid is in the world now.
    [[nodiscard]] Point position() const;

    [[nodiscard]] const Block& block_at(Point site) {
        const Point origin = Block::origin_of(site);
        return last_ != nullptr && last_->origin == origin ? *last_ : fetch(origin);
    }
    [[nodiscard]] bool is_opaque(Point site) {
        return block_at(site).opaque[Block::index_of(site)];
    }
    [[nodiscard]] bool is_open(Point cell) {
        if (!contains(cell)) return false;
        const Point site = lattice_.site_of(cell);
        return block_at(site).costs[Block::index_of(site)] != 0;
    }

private:
    void cells_changed(Rect area) noexcept override;
    void layout_changed() noexcept override;

    [[nodiscard]] Rect pixels_around(const std::array<Point, 4>& corner_cells) const noexcept;
    void forget(Rect pixels) noexcept;
    const Block& fetch(Point origin);
    void read(Block& block) const;
    [[nodiscard]] bool has_wall(const collision::Layer& layer, Point cell) const;
    [[nodiscard]] int cost_of(Point cell) const;

    collision::State& world_;
    PlacementId placement_;
    NavOptions options_;
    std::shared_ptr<const Tilemap> tilemap_;
    Lattice lattice_;
    int highest_cost_ = 1;

    Point position_;
    Patches edits_;  ///< Of the tilemap, in cells.
    bool layout_changed_ = false;
    std::uint64_t changes_seen_ = 0;  ///< Of the world's.
    std::uint64_t revision_ = 0;
    std::unordered_map<Point, Block, OriginHash> blocks_;
    const Block* last_ = nullptr;
};

}  // namespace rastile::navigation
