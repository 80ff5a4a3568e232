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

/// A standalone copy of a rectangle of cells, stored row by row.
struct TileGrid {
    Rect area;
    std::vector<Tile> tiles;

    /// `cell` must be within `area`.
    [[nodiscard]] Tile at(Point cell) const {
        return tiles[static_cast<std::size_t>(cell.y - area.y) * area.width + (cell.x - area.x)];
    }
    friend bool operator==(const TileGrid&, const TileGrid&) = default;
};

/// One editable layer of tiles, drawn from one or more sheets. Positions and sizes are in cells. A
/// cell takes 4 bytes, and empty regions take none. A call's cost depends on the cells it touches.
///
/// It copies and validates its input, and a call that throws changes nothing. The error codes are
/// `ragged-rows`, `unknown-tile`, `outside-map`, `bad-projection`, `bad-argument` and
/// `limit-exceeded`. No thread may read or draw it while another modifies it.
class Tilemap {
public:
    /// Makes an orthogonal map whose cells are the size of the sheet's tiles. Tile 1 is the sheet's
    /// first tile.
    [[nodiscard]] static Tilemap from_rows(std::shared_ptr<const Sheet> sheet,
                                           const std::vector<std::vector<Tile>>& rows);
    /// The same, from `size.width` × `size.height` tiles, row by row.
    [[nodiscard]] static Tilemap from_grid(std::shared_ptr<const Sheet> sheet, Size size,
                                           std::span<const Tile> tiles);
    /// Makes an empty map that extends to the limit of the coordinate range in every direction.
    [[nodiscard]] static Tilemap infinite(std::vector<SheetSlot> sheets, Projection projection);
    /// Makes an empty map that covers `bounds`.
    Tilemap(std::vector<SheetSlot> sheets, Rect bounds, Projection projection);

    /// Copies the cells. The copy is not placed in any scene.
    Tilemap(const Tilemap& other);
    /// `other` must not be placed in a scene, and afterwards can only be destroyed.
    Tilemap(Tilemap&& other) noexcept;
    // Assignment would change a map without notifying the scenes that show it.
    Tilemap& operator=(const Tilemap&) = delete;
    ~Tilemap();

    [[nodiscard]] Rect bounds() const noexcept { return bounds_; }
    [[nodiscard]] const Projection& projection() const noexcept { return projection_; }
    /// Sorted by `first_id`. Valid as long as the map exists, or until `add_sheet`.
    [[nodiscard]] std::span<const SheetSlot> sheets() const noexcept { return sheets_; }
    /// The bounding box of the non-empty cells. It scans all stored cells.
    [[nodiscard]] Rect used_bounds() const;

    /// The tile in a cell, or `no_tile` outside the bounds.
    [[nodiscard]] Tile get(Point cell) const noexcept;
    /// Copies a rectangle of cells. Those outside the bounds are `no_tile`.
    [[nodiscard]] TileGrid copy_tiles(Rect area) const;
    /// Copies the whole map, or `used_bounds()` if it is infinite.
    [[nodiscard]] TileGrid copy_tiles() const;

    /// Sets one cell, which must be within the bounds.
    void set(Point cell, Tile tile);
    /// Sets a rectangle of cells from `tiles`, row by row. All of it must be within the bounds.
    void set(Rect area, std::span<const Tile> tiles);
    /// Fills `area` with one tile, clipped to the bounds.
    void fill(Rect area, Tile tile);
    /// Replaces one sheet. The new one must have every tile that the map uses from the old one.
    void set_sheet(std::shared_ptr<const Sheet> sheet, std::size_t slot = 0);
    /// Adds a sheet whose ids come after those of all the others. Nothing is repainted for it.
    void add_sheet(SheetSlot slot);
    /// Resizes the map by moving its right and bottom edges. Cells outside are dropped, and new
    /// ones are empty. Throws for an infinite map.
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
