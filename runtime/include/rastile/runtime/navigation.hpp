#pragma once
#include <rastile/runtime/collision.hpp>

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>

namespace rastile {

namespace navigation {
struct GridState;
struct FieldState;
}  // namespace navigation

struct NavOptions {
    Filter filter;  ///< Selects the solid tiles that are walls, as a collider's filter does.
    /// With `edges_and_corners`, a path can step diagonally if both cells beside the step are open.
    Adjacency adjacency = Adjacency::edges_and_corners;
    /// The cost of entering a cell, by its tile id or IntGrid value, with 0 for an empty cell. A
    /// cost is 1 to 255, or 0 for a cell that can be seen across but not entered. The default is 1.
    std::map<std::uint32_t, int> costs;
};

enum class PathStatus : std::uint8_t {
    found,
    unreachable,  ///< There is no path, or one of its ends is not open.
    too_far,      ///< The search stopped at its limit.
};

/// The result of `NavGrid::find_path`.
struct Path {
    PathStatus status = PathStatus::unreachable;
    std::span<const Point> cells;  ///< From the start to the goal, both included, if it was found.
    /// The sum of the entered cells' costs. A diagonal step counts 99/70 times, which is about √2.
    double cost = 0;
    int cells_searched = 0;

    [[nodiscard]] explicit operator bool() const noexcept { return status == PathStatus::found; }
};

/// Pathfinding and sight on the cells of a placement, in any projection.
///
/// Its walls are the solid tiles of every layer in a collision world. Actors and one-way platforms
/// are not walls. Edits take effect at once. A call's cost depends on the cells that it reaches,
/// and it allocates only when it reaches more than earlier calls did. Results are the same on every
/// machine.
///
/// Once the placement has left the scene, as after a hot reload, every call throws `stale-id`.
class NavGrid {
public:
    static constexpr int default_search_limit = 1'000'000;  ///< In cells.
    static constexpr int longest_sight = 4096;              ///< In cells.

    /// `placement` gives the grid, its bounds and the tiles for `costs`. It need not collide.
    /// `world` must outlive this object. Throws `bad-argument` for a cost that is out of range.
    NavGrid(CollisionWorld& world, PlacementId placement, NavOptions options = {});
    NavGrid(NavGrid&& other) noexcept;
    NavGrid& operator=(NavGrid&& other) noexcept;
    ~NavGrid();

    /// Convert between world pixels and cells. The cell can be outside the map.
    [[nodiscard]] Point cell_at(Vec2 point) const;
    [[nodiscard]] Vec2 cell_centre(Point cell) const;
    /// Whether a path can enter a cell.
    [[nodiscard]] bool is_open(Point cell);

    /// Finds a cheapest path with A*, searching at most `limit` cells. Its cells are valid until
    /// the next call of this function.
    [[nodiscard]] Path find_path(Point from, Point to, int limit = default_search_limit);

    /// Line of sight: whether no wall lies between the centres of two cells of the map. It is the
    /// same in both directions, and false beyond `longest_sight`.
    [[nodiscard]] bool can_see(Point from, Point to);
    /// Field of view: the cells within `radius` that `can_see` accepts, and the walls of which any
    /// part is visible. They are ordered row by row, and valid until the next call of this
    /// function. Throws `bad-argument` unless `radius` is 0 to `longest_sight`.
    [[nodiscard]] std::span<const Point> field_of_view(Point from, int radius);

private:
    friend class DistanceField;

    std::shared_ptr<navigation::GridState> state_;
};

/// The cheapest paths from every cell to one target, for a crowd that chases it. It is also known
/// as a flow field or a Dijkstra map.
///
/// It spreads from the target only as far as the cells that are asked about, and starts again when
/// the target or the map changes. The grid's collision world must outlive it.
class DistanceField {
public:
    /// The field covers at most the `limit` cells that are nearest to the target.
    explicit DistanceField(NavGrid& grid, int limit = NavGrid::default_search_limit);
    DistanceField(DistanceField&& other) noexcept;
    DistanceField& operator=(DistanceField&& other) noexcept;
    ~DistanceField();

    /// The target need not be open, since an actor can stand in a cell that is only partly solid.
    void set_target(Point cell) noexcept;

    /// The `Path::cost` from a cell to the target. Empty if the field does not reach the cell.
    [[nodiscard]] std::optional<double> distance(Point cell);
    /// The next cell on a cheapest path to the target. Empty at the target, and if the field does
    /// not reach the cell.
    [[nodiscard]] std::optional<Point> next_step(Point cell);

private:
    std::unique_ptr<navigation::FieldState> state_;
};

}  // namespace rastile
