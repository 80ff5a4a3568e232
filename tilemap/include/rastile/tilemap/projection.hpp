#pragma once
#include <rastile/core/geometry.hpp>

#include <cstdint>

namespace rastile {

enum class Orientation : std::uint8_t { orthogonal, isometric, staggered, hexagonal, oblique };

/// The order in which cells are drawn, which decides how large tiles overlap.
enum class RenderOrder : std::uint8_t { right_down, right_up, left_down, left_up };

enum class StaggerAxis : std::uint8_t { x, y };
enum class StaggerIndex : std::uint8_t { odd, even };

/// The geometry of a tile grid: it maps cells to pixels, by Tiled's rules.
struct Projection {
    Size cell;  ///< In pixels.
    Orientation orientation = Orientation::orthogonal;
    RenderOrder order = RenderOrder::right_down;  ///< Orthogonal and oblique maps only.
    int isometric_rows = 1;                     ///< The map's height in cells, which offsets row 0.
    StaggerAxis stagger_axis = StaggerAxis::y;  ///< Staggered and hexagonal maps only.
    StaggerIndex stagger_index = StaggerIndex::odd;  ///< The rows or columns that are shifted.
    int hex_side = 0;                                ///< Hexagonal: the flat side, in pixels.
    Point skew;  ///< Oblique: the x shift of each row, and the y shift of each column.

    /// Throws `bad-projection` if the cells have no size, are far too large, or lie on one line.
    void check() const;

    /// A cell's bounding box in pixels. Its tile is aligned to the box's bottom-left corner.
    /// `position` must be within the bounds of a tilemap that has this projection.
    [[nodiscard]] Rect cell_box(Point position) const noexcept;

    friend bool operator==(const Projection&, const Projection&) = default;
};

}  // namespace rastile
