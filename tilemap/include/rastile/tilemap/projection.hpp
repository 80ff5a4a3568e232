#pragma once
#include <rastile/core/geometry.hpp>

#include <array>
#include <cstddef>
#include <cstdint>

namespace rastile {

enum class Orientation : std::uint8_t { orthogonal, isometric, staggered, hexagonal, oblique };

/// The order in which cells are drawn, which decides how large tiles overlap.
enum class RenderOrder : std::uint8_t { right_down, right_up, left_down, left_up };

enum class StaggerAxis : std::uint8_t { x, y };
enum class StaggerIndex : std::uint8_t { odd, even };

/// Which cells are neighbours: those that share an edge, or also those that share only a corner.
/// Hexagons have six neighbours either way.
enum class Adjacency : std::uint8_t { edges, edges_and_corners };

/// The neighbours of a cell, as a range. Those that share an edge come first.
struct Neighbours {
    std::array<Point, 8> cells;
    std::size_t count = 0;

    [[nodiscard]] const Point* begin() const noexcept { return cells.data(); }
    [[nodiscard]] const Point* end() const noexcept { return cells.data() + count; }
};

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

    /// The cell whose footprint holds a point, given in the tilemap's pixels. A footprint is the
    /// ground that a cell covers: a rectangle, diamond, hexagon or parallelogram. The cell can be
    /// outside the map.
    [[nodiscard]] Point cell_at(Vec2 point) const noexcept;
    /// The centre of a cell's footprint, in the tilemap's pixels.
    [[nodiscard]] Vec2 cell_centre(Point position) const noexcept;
    /// The cells around one, including any that are outside the map.
    [[nodiscard]] Neighbours neighbours(Point position,
                                        Adjacency adjacency = Adjacency::edges) const noexcept;

    friend bool operator==(const Projection&, const Projection&) = default;
};

}  // namespace rastile
