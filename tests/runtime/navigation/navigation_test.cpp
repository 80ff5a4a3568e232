#include <rastile/runtime/navigation.hpp>

#include <cmath>
#include <map>
#include <queue>

#include "runtime/allocation_counter.hpp"
#include "runtime/collision/arena.hpp"
#include "runtime/collision/projections.hpp"

namespace rastile::test {
namespace {

/// Around the origin, so that it lies in four of the blocks that the grid keeps.
constexpr Rect cave_bounds{-6, -7, 13, 14};

/// Tile 1 is a wall, 2 is mud, 3 is a pit, and 4 is a road like the empty cell.
struct Cave : Field {
    Cave(const Projection& projection, Random& random,
         Adjacency ways = Adjacency::edges_and_corners)
        : Field(projection, cave_bounds, {5, -300}), adjacency(ways) {
        for (int i = 0; i < 80; ++i) edit(random);
    }

    void edit(Random& random) {
        tiles.set(random_cell(random, cave_bounds), std::max(random.between(-1, 4), 1));
    }

    [[nodiscard]] bool is_open(Point cell) const {
        return cave_bounds.contains(cell) && tiles.get(cell) != 1 && tiles.get(cell) != 3;
    }

    /// In seventieths; 0 if the step is not allowed.
    [[nodiscard]] int step_cost(Point from, Point to) const {
        const Projection& layout = tiles.projection();
        const auto borders = [&](Point a, Point b, Adjacency how = Adjacency::edges) {
            return std::ranges::count(layout.neighbours(a, how), b) == 1;
        };
        if (!is_open(to) || !borders(from, to, adjacency)) return 0;
        const int cost = tiles.get(to) == 2 ? 7 : 1;
        if (borders(from, to)) return 70 * cost;
        const auto is_cut = [&](Point side) { return borders(side, to) && !is_open(side); };
        return std::ranges::any_of(layout.neighbours(from), is_cut) ? 0 : 99 * cost;
    }

    /// The judge: Dijkstra's algorithm, plainly.
    [[nodiscard]] std::map<std::pair<int, int>, int> costs_from(Point start) const {
        std::map<std::pair<int, int>, int> costs;
        std::priority_queue<std::tuple<int, int, int>> queue;
        if (is_open(start)) queue.emplace(0, start.x, start.y);
        while (!queue.empty()) {
            const auto [negated, x, y] = queue.top();
            queue.pop();
            if (!costs.try_emplace({x, y}, -negated).second) continue;
            for (const Point next : tiles.projection().neighbours({x, y}, adjacency)) {
                if (costs.contains({next.x, next.y})) continue;
                const int cost = step_cost({x, y}, next);
                if (cost != 0) queue.emplace(negated - cost, next.x, next.y);
            }
        }
        return costs;
    }

    Adjacency adjacency;
    NavGrid grid{world, placement, {.adjacency = adjacency, .costs = {{2, 7}, {3, 0}}}};
};

/// Draws what is seen from a cell of an orthogonal map, with `?` for the rest.
std::vector<std::string> view_of(const std::vector<std::string>& rows, Point from, int radius) {
    Arena arena(rows);
    NavGrid grid(arena.world, arena.walls);
    std::vector<std::string> seen(rows.size(), std::string(rows.front().size(), '?'));
    for (const Point cell : grid.field_of_view(from, radius)) {
        seen.at(cell.y).at(cell.x) = rows[cell.y][cell.x];
    }
    return seen;
}

}  // namespace

TEST_CASE("in every projection, paths and distances are Dijkstra's, and see each edit") {
    Random random(1);
    int found = 0;
    for (const Projection& projection : all_projections()) {
        Cave cave(projection, random,
                  random.one_in(3) ? Adjacency::edges : Adjacency::edges_and_corners);
        DistanceField field(cave.grid);
        for (int round = 0; round < 3; ++round) {
            const Point from = random_cell(random, cave_bounds);
            const auto expected = cave.costs_from(from);
            for (int i = 0; i < 6; ++i) {
                const Point to = random_cell(random, cave_bounds);
                CAPTURE(projection.orientation, projection.cell, round, from, to);
                const Path path = cave.grid.find_path(from, to);
                const auto best = expected.find({to.x, to.y});
                REQUIRE(static_cast<bool>(path) == (best != expected.end()));
                field.set_target(to);
                if (!path) {
                    REQUIRE((!cave.is_open(to) || !field.distance(from)));
                    continue;
                }
                ++found;
                REQUIRE(path.cost == best->second / 70.0);
                REQUIRE(field.distance(from) == path.cost);
                std::vector<Point> chase{from};
                while (const auto next = field.next_step(chase.back())) chase.push_back(*next);
                for (const auto cells : {path.cells, std::span<const Point>(chase)}) {
                    int total = 0;
                    for (std::size_t n = 1; n < cells.size(); ++n) {
                        const int cost = cave.step_cost(cells[n - 1], cells[n]);
                        REQUIRE(cost != 0);
                        total += cost;
                    }
                    REQUIRE((cells.front() == from && cells.back() == to && total == best->second));
                }
            }
            for (int i = 0; i < 8; ++i) cave.edit(random);
        }
    }
    CHECK(found > 60);
}

TEST_CASE("walls come from every layer and policy of the world, at once") {
    Arena arena({".....", "-#~#.", "....."});
    NavGrid grid(arena.world, arena.walls, {.adjacency = Adjacency::edges});
    DistanceField field(grid);
    field.set_target({2, 2});
    CHECK(field.distance({2, 0}) == 2);
    arena.world.set_cell_policy(arena.walls, {2, 1}, TilePolicy{Response::solid});
    CHECK(field.distance({2, 0}) == 6);

    // Neither on the same grid, nor seen between the steps.
    const PlacementId gate = arena.place({"#"}, {2, 14});
    arena.world.step();
    CHECK(field.next_step({2, 0}) == Point{3, 0});
    arena.scene.edit(gate).position = {66, 14};
    CHECK(field.next_step({2, 0}) == Point{1, 0});
    for (int i = 0; i < 100; ++i) {
        arena.tiles().set(Point{0, i == 0 ? 1 : 2}, Arena::tile('#'));
        arena.world.step();
    }
    CHECK(grid.find_path({2, 0}, {2, 2}).status == PathStatus::unreachable);
    arena.scene.remove(gate);
    CHECK(grid.find_path({2, 0}, {2, 2}).cost == 6);
    CHECK(NavGrid(arena.world, arena.walls, {.filter = {.mask = 2}}).is_open({1, 1}));

    arena.scene.edit(arena.walls).position = {100, 0};
    CHECK(grid.cell_at({117, 20}) == Point{1, 1});
    CHECK(grid.cell_centre({1, 1}) == Vec2{124, 24});
    CHECK_FALSE(grid.is_open({1, 1}));
    CHECK(error_code([&] { return grid.field_of_view({}, -1); }) == "bad-argument");
    CHECK(error_code([&] {
              NavGrid(arena.world, arena.walls, {.costs = {{1, 256}}});
          }) == "bad-argument");
    arena.scene.remove(arena.walls);
    CHECK(error_code([&] { return grid.find_path({}, {}); }) == "stale-id");
}

TEST_CASE("a search costs the cells that it reaches, up to its limit") {
    Scene scene;
    CollisionWorld world(scene);
    const PlacementId plain =
        scene.place(Tilemap::infinite({{Field::sheet({8, 8})}}, {.cell = {8, 8}}));
    world.add(plain, TilePolicies::all(Response::solid));
    NavGrid grid(world, plain);
    const Path path = grid.find_path({-500'000, 7}, {-499'900, 47});
    CHECK(path.cost == (60 * 70 + 40 * 99) / 70.0);
    CHECK(path.cells_searched == 101);

    scene.tilemap(plain)->fill({-1, -1, 3, 3}, 1);
    scene.tilemap(plain)->set(Point{0, 0}, no_tile);
    CHECK(grid.find_path({0, 0}, {9, 9}).status == PathStatus::unreachable);
    const Path hopeless = grid.find_path({9, 9}, {0, 0}, 500);
    CHECK(hopeless.status == PathStatus::too_far);
    CHECK(hopeless.cells_searched == 500);
    CHECK_FALSE(grid.can_see({5, 5}, {5'000'000, 4'000'000}));

    DistanceField field(grid, 9);
    field.set_target({20, 20});
    CHECK_FALSE(field.distance({22, 20}));
    CHECK(field.distance({21, 21}) == 99 / 70.0);
}

TEST_CASE("in every projection, sight is symmetric, and a field of view agrees with it") {
    Random random(2);
    for (const Projection& projection : all_projections()) {
        Cave cave(projection, random);
        int seen = 0;
        int hidden = 0;
        for (int round = 0; round < 4; ++round) {
            const Point from = random_cell(random, cave_bounds);
            const auto view = cave.grid.field_of_view(from, 30);
            int wrong = 0;
            for (int index = 0; index < cave_bounds.area(); ++index) {
                const Point to = cave_bounds.origin() +
                                 Point{index % cave_bounds.width, index / cave_bounds.width};
                const bool sees = cave.grid.can_see(from, to);
                const bool listed = std::ranges::find(view, to) != view.end();
                wrong += sees != cave.grid.can_see(to, from) ? 1 : 0;
                wrong += listed != sees && (sees || cave.tiles.get(to) != 1) ? 1 : 0;
                ++(sees ? seen : hidden);
            }
            CAPTURE(projection.orientation, projection.cell, from);
            REQUIRE(wrong == 0);
            cave.edit(random);
        }
        CHECK(std::min(seen, hidden) > 30);
        cave.tiles.fill(cave_bounds, 3);
        CHECK(std::ssize(cave.grid.field_of_view(cave_bounds.origin(), 30)) == cave_bounds.area());
    }
}

TEST_CASE("a field of view has shadows, whole walls and a round rim") {
    using Rows = std::vector<std::string>;
    // The pillar hides the slopes between -1/4 and 1/4.
    CHECK(view_of({"......", "..#...", "......"}, {0, 1}, 9) == Rows{".....?", "..#???", ".....?"});
    const Rows room{"########.", "#......#.", "########."};
    CHECK(view_of(room, {1, 1}, 9) == Rows{"########?", "#......#?", "########?"});
    CHECK(view_of({"....", "....", "....", "...."}, {0, 0}, 3) ==
          Rows{"....", "....", "...?", "..??"});

    Field hexagons(all_projections().back(), {-9, -9, 18, 18});
    CHECK(NavGrid(hexagons.world, hexagons.placement).field_of_view({}, 3).size() ==
          1 + 6 + 12 + 18);
}

TEST_CASE("steady paths, fields and sight allocate nothing, with edits") {
    Random random(3);
    Cave cave(all_projections()[1], random);
    DistanceField field(cave.grid);
    std::size_t cells = 0;
    const auto play = [&] {
        Random orders(4);
        for (int tick = 0; tick < 10; ++tick) {
            const Point from = random_cell(orders, cave_bounds);
            const Point to = random_cell(orders, cave_bounds);
            cave.tiles.set(Point{0, 0}, tick % 2 + 1);
            field.set_target(to);
            cells += cave.grid.find_path(from, to).cells.size() + (field.next_step(from) ? 1 : 0);
            cells += cave.grid.field_of_view(from, 6).size();
        }
    };
    play();
    CHECK(allocations_in(play) == 0);
    CHECK(cells > 200);
}

}  // namespace rastile::test
