#include "tilemap/footprint.hpp"

#include <algorithm>

#include "tilemap/cell_lines.hpp"
#include "tilemap/lattice.hpp"

namespace rastile {
namespace {

/// A staggered or hexagonal grid, transposed if need be so that it is its rows that are shifted.
class ShiftedRows {
public:
    explicit ShiftedRows(const Projection& projection)
        : transposed_(projection.stagger_axis == StaggerAxis::x),
          parity_(projection.stagger_index == StaggerIndex::even ? 1 : 0),
          step_(transposed(stagger_steps(projection))) {
        const int flat = projection.orientation == Orientation::hexagonal ? projection.hex_side : 0;
        tip_ = std::clamp(step_.y - flat, 0, step_.y);
    }

    [[nodiscard]] Point cell_at(Vec2 point) const {
        const auto [x, y] = transposed(point);
        const auto column_in = [&, x = x](int row) {
            return snap((x - shift(row)) / (2 * step_.x));
        };
        const int row = snap(y / step_.y);
        const int column = column_in(row);
        const double from_middle = std::abs(x - shift(row) - (2.0 * column + 1) * step_.x);
        const bool beside_tip = (y - 1.0 * row * step_.y) * step_.x < from_middle * tip_;
        return transposed(beside_tip ? Point{column_in(row - 1), row - 1} : Point{column, row});
    }

    [[nodiscard]] Vec2 centre(Point cell) const {
        const auto [column, row] = transposed(cell);
        return transposed(
            Vec2{(2.0 * column + 1) * step_.x + shift(row), (row + 0.5) * step_.y + tip_ / 2.0});
    }

    /// Of cell (0, 0), in pixels.
    [[nodiscard]] Polygon outline() const {
        const auto [half, height] = step_;
        Polygon corners{{half, 0},   {2 * half, tip_}, {2 * half, height}, {half, height + tip_},
                        {0, height}, {0, tip_}};
        for (Point& corner : corners) corner = transposed(corner + Point{shift(0), 0});
        return corners;
    }

private:
    template <class Pair>
    [[nodiscard]] Pair transposed(Pair pair) const {
        return transposed_ ? Pair{pair.y, pair.x} : pair;
    }
    [[nodiscard]] int shift(int row) const { return (row & 1) != parity_ ? step_.x : 0; }

    bool transposed_;
    int parity_;
    Point step_;
    int tip_ = 0;  ///< The height of a cell's pointed top.
};

bool has_shifted_rows(const Projection& projection) {
    return projection.orientation == Orientation::staggered ||
           projection.orientation == Orientation::hexagonal;
}

/// Every other grid is of parallelograms: a first corner, and the steps to the next cells.
struct Parallelograms {
    Vec2 origin;
    Vec2 column;
    Vec2 row;

    explicit Parallelograms(const Projection& projection) {
        const auto [width, height] = projection.cell;
        if (projection.orientation == Orientation::isometric) {
            origin = to_vec2({projection.isometric_rows * width / 2, 0});
            column = {width / 2.0, height / 2.0};
            row = {-column.x, column.y};
        } else {
            const bool oblique = projection.orientation == Orientation::oblique;
            column = to_vec2({width, oblique ? projection.skew.y : 0});
            row = to_vec2({oblique ? projection.skew.x : 0, height});
        }
    }

    [[nodiscard]] Vec2 at(double x, double y) const { return origin + column * x + row * y; }

    [[nodiscard]] Point cell_at(Vec2 point) const {
        const auto cross = [](Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; };
        const double area = cross(column, row);
        return snap(Vec2{cross(point - origin, row) / area, cross(column, point - origin) / area});
    }
};

}  // namespace

Point Projection::cell_at(Vec2 point) const noexcept {
    return has_shifted_rows(*this) ? ShiftedRows(*this).cell_at(point)
                                   : Parallelograms(*this).cell_at(point);
}

Vec2 Projection::cell_centre(Point position) const noexcept {
    return has_shifted_rows(*this) ? ShiftedRows(*this).centre(position)
                                   : Parallelograms(*this).at(position.x + 0.5, position.y + 0.5);
}

Neighbours Projection::neighbours(Point position, Adjacency adjacency) const noexcept {
    const Lattice lattice(*this);
    Neighbours found;
    for (const Point step : lattice.steps(adjacency == Adjacency::edges_and_corners)) {
        found.cells[found.count++] = lattice.cell_of(lattice.site_of(position) + step);
    }
    return found;
}

Polygon footprint(const Projection& projection) {
    const auto [width, height] = projection.cell;
    if (projection.orientation == Orientation::isometric) {
        // Where a side is odd, every other cell lies half a pixel off, and this covers both kinds.
        const Point middle{width / 2, height / 2};
        const Point half{(width + 1) / 2, (height + 1) / 2};
        return {middle - Point{0, half.y}, middle + Point{half.x, 0}, middle + Point{0, half.y},
                middle - Point{half.x, 0}};
    }
    const Parallelograms grid(projection);
    Polygon corners = has_shifted_rows(projection)
                          ? ShiftedRows(projection).outline()
                          : Polygon{snap(grid.at(0, 0)), snap(grid.at(1, 0)), snap(grid.at(1, 1)),
                                    snap(grid.at(0, 1))};
    for (Point& corner : corners) corner = corner - projection.cell_box({}).origin();
    return corners;
}

Vec2 ground_centre(const Map& map, const MapObject& object) {
    const Vec2 size = object.size;
    Vec2 offset{(0.5 - object.anchor.x) * size.x, (0.5 - object.anchor.y) * size.y};
    if (object.shape == ObjectShape::tile) {
        offset.y += std::max(0.0, size.y - map.projection.cell.height) / 2;
    } else {
        offset = map.to_pixels(offset) - map.to_pixels({});
    }
    return map.to_pixels(object.position) + rotated(offset, object.rotation);
}

}  // namespace rastile
