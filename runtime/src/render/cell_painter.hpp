#pragma once
#include "render/cell_window.hpp"

namespace rastile {

/// Draws the cells that a window holds, in any projection. `anchor` is the map's pixel (0, 0).
/// With `top`, it draws only the cells whose boxes begin at that y.
void paint_cells(const Canvas& canvas, const Projection& projection, const CellWindow& window,
                 const Stamps& stamps, Point anchor, const Paint& paint,
                 std::optional<int> top = {});

/// Draws those of some cells of one line that have a block in `blits`, which is by key.
void blit_cells(const Canvas& canvas, const CellWindow::Row& row, Interval slots, Point anchor,
                const Blit* blits);

}  // namespace rastile
