#include "navigation/sight.hpp"

#include <algorithm>

namespace rastile::navigation {
namespace {

/// Its sites are at depth × `forward` + column × `across`, for columns from 0 to the depth.
struct Wedge {
    Point forward;
    Point across;
};

constexpr std::array<Wedge, 8> square_wedges{{{{1, 0}, {0, 1}},
                                              {{1, 0}, {0, -1}},
                                              {{-1, 0}, {0, 1}},
                                              {{-1, 0}, {0, -1}},
                                              {{0, 1}, {1, 0}},
                                              {{0, 1}, {-1, 0}},
                                              {{0, -1}, {1, 0}},
                                              {{0, -1}, {-1, 0}}}};
constexpr std::array<Wedge, 6> hexagon_wedges{{{{1, 0}, {-1, 1}},
                                               {{0, 1}, {-1, 0}},
                                               {{-1, 1}, {0, -1}},
                                               {{-1, 0}, {1, -1}},
                                               {{0, -1}, {1, 0}},
                                               {{1, -1}, {0, 1}}}};

std::span<const Wedge> wedges_of(const Lattice& lattice) {
    if (lattice.is_hexagonal()) return hexagon_wedges;
    return square_wedges;
}

/// The column in which a line crosses a row. Between two, `rounds_up` takes the higher.
int crossed_column(int depth, int rise, int run, bool rounds_up) {
    return (2 * depth * rise + run - (rounds_up ? 0 : 1)) / (2 * run);
}

}  // namespace

bool line_is_clear(Terrain& terrain, Point from, Point to) {
    if (std::max(std::abs(to.x - from.x), std::abs(to.y - from.y)) > NavGrid::longest_sight)
        return false;
    const auto cross = [](Point a, Point b) { return a.x * b.y - a.y * b.x; };
    for (const Wedge& wedge : wedges_of(terrain.lattice())) {
        const int sign = cross(wedge.forward, wedge.across);
        const int length = cross(to - from, wedge.across) * sign;
        const int rise = cross(wedge.forward, to - from) * sign;
        if (rise < 0 || rise > length) continue;
        const auto is_clear = [&](bool rounds_up) {
            for (int depth = 1; depth < length; ++depth) {
                const int column = crossed_column(depth, rise, length, rounds_up);
                if (terrain.is_opaque(from + wedge.forward * depth + wedge.across * column)) {
                    return false;
                }
            }
            return true;
        };
        return is_clear(false) || is_clear(true);
    }
    return false;
}

std::span<const Point> Shadowcaster::cast(Terrain& terrain, Point site, int radius) {
    cells_.assign(1, terrain.lattice().cell_of(site));
    for (const Wedge& wedge : wedges_of(terrain.lattice())) {
        cast_wedge(terrain, site, radius, wedge.forward, wedge.across);
    }
    std::ranges::sort(cells_, {}, [](Point cell) { return std::pair{cell.y, cell.x}; });
    cells_.erase(std::unique(cells_.begin(), cells_.end()), cells_.end());
    return cells_;
}

void Shadowcaster::cast_wedge(Terrain& terrain, Point site, int radius, Point forward,
                              Point across) {
    const Lattice& lattice = terrain.lattice();
    beams_.assign(1, {1, {0, 1}, {1, 1}});
    while (!beams_.empty()) {
        const auto [depth, low, high] = beams_.back();
        beams_.pop_back();
        if (depth > radius) continue;
        const int first = crossed_column(depth, low.rise, low.run, true);
        const int last = crossed_column(depth, high.rise, high.run, false);
        std::optional<Slope> lit_from;
        for (int column = first; column <= last; ++column) {
            const Point there = site + forward * depth + across * column;
            const bool opaque = terrain.is_opaque(there);
            const bool centre_is_lit =
                column * low.run >= depth * low.rise && column * high.run <= depth * high.rise;
            const bool is_near =
                lattice.is_hexagonal() || depth * depth + column * column <= radius * (radius + 1);
            const Point cell = lattice.cell_of(there);
            if ((opaque || centre_is_lit) && is_near && terrain.contains(cell)) {
                cells_.push_back(cell);
            }
            const Slope edge = column == first ? low : Slope{2 * column - 1, 2 * depth};
            if (!opaque && !lit_from) lit_from = edge;
            if (opaque && lit_from) {
                beams_.push_back({depth + 1, *lit_from, edge});
                lit_from.reset();
            }
        }
        if (lit_from) beams_.push_back({depth + 1, *lit_from, high});
    }
}

}  // namespace rastile::navigation
