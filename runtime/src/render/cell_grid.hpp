#pragma once
#include "render/cell_window.hpp"
#include "render/packed_tiles.hpp"

namespace rastile {

/// A layer, as one view sees it, whose tiles keep within the cells of an orthogonal grid and are
/// laid down just as they are. No two of its cells overlap, so they can be drawn in any order.
struct CellGrid {
    const CellWindow* window = nullptr;
    const Stamps* stamps = nullptr;
    const PackedTiles* packed = nullptr;
    Size cell;
    Point anchor;  ///< The frame pixel at the corner of cell (0, 0).
    /// If set, how far each row of the frame is moved to the right; see `widest_shear`.
    const int* shifts = nullptr;

    /// Whether every tile that could touch the strip keeps within its cell, and is one blit.
    [[nodiscard]] bool holds_in(Rect strip) const;

    /// The first columns of `strip` in which the layer is opaque from top to bottom, if they are
    /// all of the strip or at least `least_cells` wide.
    [[nodiscard]] Interval first_solid_run(Rect strip, int least_cells) const;

    /// Whether the two have each of their cells in the same place.
    [[nodiscard]] bool lines_up_with(const CellGrid& other, Rect strip) const;

    /// Draws the layer where it is known to be opaque. `overlay`, if given, lines up with it and
    /// is drawn on top: its cut-out cells are chosen in registers, and each pixel is stored once.
    void paint_solid(const Canvas& canvas, const CellGrid* overlay) const;
};

}  // namespace rastile
