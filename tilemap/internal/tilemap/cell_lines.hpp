#pragma once
#include <rastile/tilemap/projection.hpp>

// Every projection is drawn in *lines*: straight runs of cells, one after another. A line is a
// row of an orthogonal map, a diagonal of an isometric one, or the raised or the lowered half of
// a row that is staggered along x. A cell's *slot* is its place in its line. Code that works in
// lines and slots needs to know nothing else about orientations.

namespace rastile {

/// The integers from `begin` up to `end`, which is left out.
struct Interval {
    int begin = 0;
    int end = 0;

    [[nodiscard]] constexpr bool empty() const { return end <= begin; }
    [[nodiscard]] constexpr int size() const { return empty() ? 0 : end - begin; }
    [[nodiscard]] constexpr bool contains(int value) const { return value >= begin && value < end; }
    [[nodiscard]] constexpr Interval intersected(Interval other) const {
        const Interval both{std::max(begin, other.begin), std::min(end, other.end)};
        return both.empty() ? Interval{} : both;
    }
    friend constexpr bool operator==(Interval, Interval) = default;
};

struct CellLine {
    Point first_cell;  ///< The cell in slot 0.
    Point cell_step;
    Point first_corner;  ///< The top-left of that cell's box, in pixels.
    Point corner_step;

    [[nodiscard]] constexpr Point cell(int slot) const { return first_cell + cell_step * slot; }
    [[nodiscard]] constexpr Point corner(int slot) const {
        return first_corner + corner_step * slot;
    }

    /// The slots whose cells are within `cells`.
    [[nodiscard]] Interval slots_in(Rect cells) const noexcept;
    /// The slots whose corners are within `pixels`.
    [[nodiscard]] Interval slots_at(Rect pixels) const noexcept;
};

[[nodiscard]] CellLine cell_line(const Projection& projection, int line) noexcept;

/// The lines that pass through `cells`.
[[nodiscard]] Interval lines_in(const Projection& projection, Rect cells) noexcept;
/// At least the lines that have a corner within `pixels`.
[[nodiscard]] Interval lines_at(const Projection& projection, Rect pixels) noexcept;

/// Where a cell's corner must be for `reach`, which is relative to it, to touch `pixels`.
[[nodiscard]] constexpr Rect corners_touching(Rect pixels, Rect reach) noexcept {
    if (pixels.empty() || reach.empty()) return {};
    return Rect::from_edges(pixels.x - reach.right() + 1, pixels.y - reach.bottom() + 1,
                            pixels.right() - reach.x, pixels.bottom() - reach.y);
}

/// Whether drawing goes from the highest line, or slot, to the lowest.
[[nodiscard]] bool lines_run_backward(const Projection& projection) noexcept;
[[nodiscard]] bool slots_run_backward(const Projection& projection) noexcept;

/// On a staggered or hexagonal grid: along the stagger axis, the distance between neighbouring
/// columns or rows; and across it, the shift of every other one, which is half their distance.
[[nodiscard]] Point stagger_steps(const Projection& projection) noexcept;

/// The cells whose pixels keep within `max_coordinate`.
[[nodiscard]] Rect addressable_cells(const Projection& projection) noexcept;

}  // namespace rastile
