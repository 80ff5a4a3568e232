#pragma once
#include <rastile/tilemap/projection.hpp>

#include <array>
#include <span>

namespace rastile {

/// Numbers a projection's cells so that every cell has its neighbours at the same offsets. Such a
/// *site* is the cell itself, except on a staggered or hexagonal grid, where it is in axial
/// coordinates. Code that works in sites needs to know only whether cells have four sides or six.
class Lattice {
public:
    /// The offsets to the neighbours across edges, and then to those across corners.
    static constexpr std::array<Point, 8> square_steps{
        {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};
    static constexpr std::array<Point, 6> hexagon_steps{
        {{1, 0}, {0, 1}, {-1, 1}, {-1, 0}, {0, -1}, {1, -1}}};

    constexpr explicit Lattice(const Projection& projection)
        : hexagonal_(projection.orientation == Orientation::hexagonal),
          staggered_(hexagonal_ || projection.orientation == Orientation::staggered),
          transposed_(projection.stagger_axis == StaggerAxis::x),
          parity_(projection.stagger_index == StaggerIndex::even ? 1 : 0) {}

    [[nodiscard]] constexpr bool is_hexagonal() const { return hexagonal_; }
    [[nodiscard]] constexpr std::span<const Point> steps(bool corners) const {
        if (hexagonal_) return hexagon_steps;
        return std::span(square_steps).first(corners ? 8 : 4);
    }

    [[nodiscard]] constexpr Point site_of(Point cell) const {
        if (!staggered_) return cell;
        const auto [along, row] = transposed(cell);
        const int q = along + ((row + 1 - parity_) >> 1);
        return {q, row - q};
    }
    [[nodiscard]] constexpr Point cell_of(Point site) const {
        if (!staggered_) return site;
        const int row = site.x + site.y;
        return transposed({site.x - ((row + 1 - parity_) >> 1), row});
    }

private:
    [[nodiscard]] constexpr Point transposed(Point cell) const {
        return transposed_ ? Point{cell.y, cell.x} : cell;
    }

    bool hexagonal_;
    bool staggered_;
    bool transposed_;
    int parity_;
};

}  // namespace rastile
