#include <rastile/runtime/navigation.hpp>

using namespace rastile;

int main() {
    const auto image = std::make_shared<const Image>(Size{32, 16}, 0xFF808080);
    const auto sheet = std::make_shared<const Sheet>(image, SheetGrid{{16, 16}});
    Scene scene;
    const PlacementId ground =
        scene.place(Tilemap::from_rows(sheet, {{0, 1, 0}, {0, 2, 0}, {0, 0, 0}}));
    CollisionWorld world(scene);
    world.add(ground, {.by_tile = {{1, {Response::solid}}}});
    const ActorId hero = scene.add(Actor{.position = {40, 8}});
    const ActorId wolf = scene.add(Actor{.position = {8, 8}});
    std::vector<Vec2> waypoints;

    NavGrid grid(world, ground, {.costs = {{2, 5}}});  // Tile 2 is mud.
    const Point from = grid.cell_at(scene.get(wolf).position);
    const Point to = grid.cell_at(scene.get(hero).position);
    if (const Path path = grid.find_path(from, to)) {
        for (const Point cell : path.cells) waypoints.push_back(grid.cell_centre(cell));
    }

    DistanceField field(grid);
    field.set_target(to);
    if (const std::optional<Point> next = field.next_step(from)) {
        scene.move(wolf, grid.cell_centre(*next));
    }

    Tilemap fog = Tilemap::from_rows(sheet, {{1, 1, 1}, {1, 1, 1}, {1, 1, 1}});

    for (const Point cell : grid.field_of_view(to, 8)) fog.set(cell, no_tile);
    const bool spotted = grid.can_see(from, to);

    const bool went_round = waypoints.size() == 5 && waypoints[2] == Vec2{24, 40};
    const bool chased = scene.get(wolf).position == Vec2{8, 24};
    return went_round && chased && !spotted && fog.get(from) == 1 && fog.get({1, 0}) == 0 ? 0 : 1;
}
