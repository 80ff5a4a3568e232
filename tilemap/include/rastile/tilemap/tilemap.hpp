#pragma once
#include <rastile/tilemap/projection.hpp>
#include <rastile/tilemap/sheet.hpp>
#include <rastile/tilemap/tile.hpp>

#include <memory>
#include <span>
#include <vector>

namespace rastile {

namespace detail {
class CellStore;
}  // namespace detail

/// A copy of a rectangle of cells, row by row, that depends on nothing else.
struct TileGrid {
    Rect area;
    std::vector<Tile> tiles;

    /// `cell` must be within `area`.
    [[nodiscard]] Tile at(Point cell) const {
        return tiles[static_cast<std::size_t>(cell.y - area.y) * area.width + (cell.x - area.x)];
    }
    friend bool operator==(const TileGrid&, const TileGrid&) = default;
};

/// One layer of tiles over sheets. A cell takes 4 bytes, and empty regions take none.
///
/// It copies and checks all that it is given. A call that throws has changed nothing. The codes
/// are `ragged-rows`, `unknown-tile`, `outside-map`, `bad-projection`, `bad-argument` and
/// `limit-exceeded`. Positions and sizes are in cells, and a call costs the cells that it names.
/// No thread may read or draw it while another changes it.
class Tilemap {
public:
    /// An orthogonal map whose cells are the size of the sheet's tiles. Tile 1 is the sheet's
    /// first.
    [[nodiscard]] static Tilemap from_rows(std::shared_ptr<const Sheet> sheet,
                                           const std::vector<std::vector<Tile>>& rows);
    /// The same, from `size.width` × `size.height` tiles, row by row.
    [[nodiscard]] static Tilemap from_grid(std::shared_ptr<const Sheet> sheet, Size size,
                                           std::span<const Tile> tiles);
    /// An empty map that reaches as far as coordinates do, in every direction.
    [[nodiscard]] static Tilemap infinite(std::vector<SheetSlot> sheets, Projection projection);
    /// An empty map of the cells in `bounds`.
    Tilemap(std::vector<SheetSlot> sheets, Rect bounds, Projection projection);

    /// A copy has its own cells, and is placed nowhere.
    Tilemap(const Tilemap& other);
    /// `other` must be placed nowhere, and can then only be destroyed.
    Tilemap(Tilemap&& other) noexcept;
    // A placed map changes only in ways that its placements hear of.
    Tilemap& operator=(const Tilemap&) = delete;
    ~Tilemap();

    [[nodiscard]] Rect bounds() const noexcept { return bounds_; }
    [[nodiscard]] const Projection& projection() const noexcept { return projection_; }
    /// Sorted by `first_id`. Valid for as long as the map.
    [[nodiscard]] std::span<const SheetSlot> sheets() const noexcept { return sheets_; }
    /// The smallest rectangle around the cells that are not empty. Costs the cells stored.
    [[nodiscard]] Rect used_bounds() const;

    /// `no_tile` outside the bounds.
    [[nodiscard]] Tile get(Point cell) const noexcept;
    /// Cells outside the bounds are `no_tile`.
    [[nodiscard]] TileGrid copy_tiles(Rect area) const;
    /// The whole map; of an infinite one, `used_bounds()`.
    [[nodiscard]] TileGrid copy_tiles() const;

    /// `cell` must be within the bounds, as must all of `area` below.
    void set(Point cell, Tile tile);
    /// Sets a rectangle of cells from `tiles`, row by row.
    void set(Rect area, std::span<const Tile> tiles);
    /// Sets the cells of `area` that are within the bounds.
    void fill(Rect area, Tile tile);
    /// Replaces one sheet. It must have every tile that the map takes from the old one.
    void set_sheet(std::shared_ptr<const Sheet> sheet, std::size_t slot = 0);
    /// Moves the right and bottom edges. Cells outside are dropped, and new ones are empty.
    /// An infinite map refuses.
    void resize(Size size);

private:
    // For rastile's own renderer and collision.
    friend const detail::CellStore& store_of(const Tilemap& tilemap) noexcept {
        return *tilemap.store_;
    }

    void check_tile(Tile tile, Point cell) const;
    void check_inside(Rect area) const;

    std::vector<SheetSlot> sheets_;
    Rect bounds_;
    Projection projection_;
    std::unique_ptr<detail::CellStore> store_;
};

}  // namespace rastile
