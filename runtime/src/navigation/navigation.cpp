#include <rastile/runtime/navigation.hpp>

#include <fmt/core.h>

#include "navigation/search.hpp"
#include "navigation/sight.hpp"

namespace rastile {
namespace navigation {

struct GridState {
    GridState(CollisionWorld& world, PlacementId placement, NavOptions options)
        : terrain(collision::State::of(world), placement, std::move(options)) {}

    Terrain terrain;
    Search search{terrain};
    std::vector<Point> path;
    Shadowcaster shadowcaster;
};

struct FieldState {
    FieldState(std::shared_ptr<GridState> owner, int most) : grid(std::move(owner)), limit(most) {}

    /// A cell's site, if the field reaches it.
    std::optional<Point> reach(Point cell) {
        Terrain& terrain = grid->terrain;
        terrain.refresh();
        if (!target || !terrain.contains(*target)) return std::nullopt;
        if (cell != *target && !terrain.is_open(cell)) return std::nullopt;
        if (revision != terrain.revision()) {
            search.start(terrain.lattice().site_of(*target), std::nullopt, limit);
            revision = terrain.revision();
        }
        const Point site = terrain.lattice().site_of(cell);
        return search.settle(site) ? std::optional(site) : std::nullopt;
    }

    std::shared_ptr<GridState> grid;
    int limit;
    std::optional<Point> target;
    std::optional<std::uint64_t> revision;  ///< The terrain's, when the search began.
    Search search{grid->terrain};
};

}  // namespace navigation

NavGrid::NavGrid(CollisionWorld& world, PlacementId placement, NavOptions options)
    : state_(std::make_shared<navigation::GridState>(world, placement, std::move(options))) {}

NavGrid::NavGrid(NavGrid&& other) noexcept = default;
NavGrid& NavGrid::operator=(NavGrid&& other) noexcept = default;
NavGrid::~NavGrid() = default;

Point NavGrid::cell_at(Vec2 point) const {
    return state_->terrain.projection().cell_at(point - to_vec2(state_->terrain.position()));
}

Vec2 NavGrid::cell_centre(Point cell) const {
    return state_->terrain.projection().cell_centre(cell) + to_vec2(state_->terrain.position());
}

bool NavGrid::is_open(Point cell) {
    state_->terrain.refresh();
    return state_->terrain.is_open(cell);
}

Path NavGrid::find_path(Point from, Point to, int limit) {
    if (!is_open(from) || !state_->terrain.is_open(to)) return {};
    const Lattice& lattice = state_->terrain.lattice();
    const Point start = lattice.site_of(from);
    const Point goal = lattice.site_of(to);
    navigation::Search& search = state_->search;
    search.start(start, goal, limit);
    if (!search.settle(goal)) {
        return {.status = search.met_limit() ? PathStatus::too_far : PathStatus::unreachable,
                .cells_searched = search.settled_count()};
    }
    std::vector<Point>& cells = state_->path;
    cells.assign(1, to);
    for (Point site = goal; site != start;) {
        site = search.toward_source(site);
        cells.push_back(lattice.cell_of(site));
    }
    std::ranges::reverse(cells);
    return {PathStatus::found, cells, search.cost_of(goal), search.settled_count()};
}

bool NavGrid::can_see(Point from, Point to) {
    navigation::Terrain& terrain = state_->terrain;
    terrain.refresh();
    return terrain.contains(from) && terrain.contains(to) &&
           navigation::line_is_clear(terrain, terrain.lattice().site_of(from),
                                     terrain.lattice().site_of(to));
}

std::span<const Point> NavGrid::field_of_view(Point from, int radius) {
    if (radius < 0 || radius > longest_sight) {
        throw Error("bad-argument", fmt::format("a field of view cannot have radius {}", radius),
                    fmt::format("give 0 to {} cells", longest_sight));
    }
    navigation::Terrain& terrain = state_->terrain;
    terrain.refresh();
    if (!terrain.contains(from)) return {};
    return state_->shadowcaster.cast(terrain, terrain.lattice().site_of(from), radius);
}

DistanceField::DistanceField(NavGrid& grid, int limit)
    : state_(std::make_unique<navigation::FieldState>(grid.state_, limit)) {}

DistanceField::DistanceField(DistanceField&& other) noexcept = default;
DistanceField& DistanceField::operator=(DistanceField&& other) noexcept = default;
DistanceField::~DistanceField() = default;

void DistanceField::set_target(Point cell) noexcept {
    if (state_->target != cell) state_->revision.reset();
    state_->target = cell;
}

std::optional<double> DistanceField::distance(Point cell) {
    const std::optional<Point> site = state_->reach(cell);
    if (!site) return std::nullopt;
    return state_->search.cost_of(*site);
}

std::optional<Point> DistanceField::next_step(Point cell) {
    const std::optional<Point> site = state_->reach(cell);
    if (!site || cell == state_->target) return std::nullopt;
    return state_->grid->terrain.lattice().cell_of(state_->search.toward_source(*site));
}

}  // namespace rastile
