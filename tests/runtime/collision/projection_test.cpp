#include <rastile/core/vectors.hpp>

#include <set>

#include "projections.hpp"

namespace rastile::test {
namespace {

using CellSet = std::set<std::pair<int, int>>;

CellSet as_set(const Neighbours& cells) {
    CellSet all;
    for (const Point cell : cells) all.emplace(cell.x, cell.y);
    return all;
}

}  // namespace

TEST_CASE("the cell under a point follows the footprints") {
    const Projection diamonds{
        .cell = {64, 32}, .orientation = Orientation::isometric, .isometric_rows = 4};
    CHECK(diamonds.cell_centre({0, 0}) == Vec2{128, 16});
    CHECK(diamonds.cell_centre({2, 1}) == Vec2{160, 64});
    CHECK(diamonds.cell_at({143, 8}) == Point{0, 0});
    CHECK(diamonds.cell_at({145, 8}) == Point{0, -1});

    const Projection hexagons{
        .cell = {28, 32}, .orientation = Orientation::hexagonal, .hex_side = 16};
    CHECK(hexagons.cell_centre({1, 1}) == Vec2{56, 40});
    CHECK(hexagons.cell_at({21, 27}) == Point{0, 0});
    CHECK(hexagons.cell_at({21, 29}) == Point{0, 1});
    CHECK(as_set(hexagons.neighbours({1, 1})) ==
          CellSet{{0, 1}, {2, 1}, {1, 0}, {2, 0}, {1, 2}, {2, 2}});

    const Projection leaning{.cell = {16, 16}, .orientation = Orientation::oblique, .skew = {8, 0}};
    CHECK(leaning.cell_centre({1, 2}) == Vec2{44, 40});
    CHECK(leaning.cell_at({3, 8}) == Point{-1, 0});
    CHECK(Projection{.cell = {16, 8}}.cell_at({-0.5, 8}) == Point{-1, 1});
}

TEST_CASE("in every projection, a cell's neighbours are the cells that border it") {
    for (const Projection& projection : all_projections()) {
        for (const Point cell : {Point{0, 0}, {3, 2}, {-3, -5}, {2, -1}}) {
            CAPTURE(projection.orientation, projection.cell, projection.stagger_axis, cell);
            const Vec2 centre = projection.cell_centre(cell);
            REQUIRE(projection.cell_at(centre) == cell);
            CHECK(projection.cell_box(cell).contains(snap(centre)));
            // A ray from the centre leaves through an edge, unless it is aimed at a corner.
            CellSet entered;
            for (int degrees = 0; degrees < 360; degrees += 15) {
                const Vec2 step = direction(degrees + 1.9) * 0.05;
                Vec2 point = centre;
                while (projection.cell_at(point) == cell) point += step;
                entered.emplace(projection.cell_at(point).x, projection.cell_at(point).y);
            }
            CHECK(as_set(projection.neighbours(cell)) == entered);
            const bool hexagonal = projection.orientation == Orientation::hexagonal;
            CHECK(as_set(projection.neighbours(cell, Adjacency::edges_and_corners)).size() ==
                  (hexagonal ? 6 : 8));
        }
    }
}

TEST_CASE("in every projection, a tile is solid on its footprint and nowhere else") {
    for (const Projection& projection : all_projections()) {
        for (const Point cell : {Point{-2, -1}, {1, 3}}) {
            CAPTURE(projection.orientation, projection.cell, projection.stagger_axis, cell);
            Field field(projection, {-4, -4, 8, 8}, {100, -7});
            field.tiles.set(cell, make_tile(1, Flip::horizontal));
            const Rect around = inflated(projection.cell_box(cell), 9);
            int wrong = 0;
            for (int index = 0; index < around.area(); ++index) {
                const Vec2 point = to_vec2(around.origin()) +
                                   to_vec2({index % around.width, index / around.width}) +
                                   Vec2{0.5, 0.5};
                const bool solid = !field.world.query_point(point + Vec2{100, -7}).empty();
                if (solid == (projection.cell_at(point) == cell)) continue;
                const Vec2 inward = normalized(projection.cell_centre(cell) - point);
                wrong += solid && projection.cell_at(point + inward * 3) == cell ? 0 : 1;
            }
            CHECK(wrong == 0);
        }
    }
}

TEST_CASE("in every projection, no move enters a wall, and a velocity does as a move by hand") {
    Random random(5);
    for (const Projection& projection : all_projections()) {
        CAPTURE(projection.orientation, projection.cell, projection.stagger_axis);
        Field field(projection, {-5, -5, 11, 11});
        field.tiles.fill(field.tiles.bounds(), 1);
        field.tiles.fill({-3, -3, 7, 7}, no_tile);
        for (int i = 0; i < 6; ++i) field.tiles.set(random_cell(random, {-3, -3, 7, 7}), 1);
        field.tiles.set(Point{0, 0}, no_tile);
        const Vec2 start = projection.cell_centre({0, 0}) - Vec2{2, 2};
        const ActorId by_hand = field.spawn(start, {4, 4});
        const ActorId by_velocity = field.spawn(start, {4, 4});
        std::size_t contacts = 0;
        for (int tick = 0; tick < 60; ++tick) {
            const int most = tick % 10 == 0 ? 300 : 40;
            const Vec2 delta{random.between(-most, most) / 4.0, random.between(-most, most) / 4.0};
            const Vec2 corner = field.world.move_and_slide(by_hand, delta).position;
            field.world.set_velocity(by_velocity, delta);
            field.world.step();
            contacts += field.world.tile_contacts().size();
            REQUIRE(field.scene.get(by_velocity).position == corner);
            const Point cell = projection.cell_at(corner + Vec2{2, 2});
            REQUIRE(Rect{-3, -3, 7, 7}.contains(cell));
            REQUIRE(field.tiles.get(cell) == no_tile);
        }
        CHECK(contacts > 0);
    }
}

TEST_CASE("a box slides along an isometric wall, and does not catch on its seams") {
    for (const Size cell : {Size{32, 16}, {24, 24}, {30, 22}}) {
        const Projection projection{.cell = cell, .orientation = Orientation::isometric};
        for (const Vec2 push : {Vec2{1.5, 0}, {0, 1.5}, {-1.5, 0}, {0, -1.5}}) {
            CAPTURE(cell, push);
            Field field(projection, {-40, -1, 80, 3});
            field.tiles.fill(field.tiles.bounds(), 1);
            field.tiles.fill({-40, 0, 80, 1}, no_tile);
            const Vec2 start = projection.cell_centre({0, 0}) - Vec2{3, 2};
            const ActorId box = field.spawn(start, {6, 4});
            Vec2 end;
            for (int i = 0; i < 80; ++i) end = field.world.move_and_slide(box, push).position;
            CHECK(dot(end - start, push) == dot(push, push) * 80);
        }
    }
}

TEST_CASE("a query lists isometric cells row by row") {
    Field field({.cell = {32, 16}, .orientation = Orientation::isometric}, {0, 0, 3, 2});
    field.tiles.fill(field.tiles.bounds(), 1);
    std::vector<Point> cells;
    for (const Hit& hit : field.world.query_box({-99, -99}, {300, 300})) cells.push_back(hit.cell);
    CHECK(cells == std::vector<Point>{{0, 0}, {1, 0}, {2, 0}, {0, 1}, {1, 1}, {2, 1}});
}

TEST_CASE("a shape rotates with a hexagonal tile") {
    Field field({.cell = {32, 32}, .orientation = Orientation::hexagonal, .hex_side = 16},
                {0, 0, 1, 1});
    // A dot 12 pixels right of the middle.
    field.world.set_tile_policy(
        field.placement, 1,
        {.response = Response::solid, .shape = {{{26, 14}, {30, 14}, {30, 18}, {26, 18}}}});
    for (const auto& [flags, degrees] : {std::pair{Tile{0}, 0},
                                         {tile_flip_diagonal, 60},
                                         {tile_turn_120, 120},
                                         {tile_flip_horizontal | tile_flip_diagonal, 240}}) {
        field.tiles.set(Point{0, 0}, 1 | flags);
        CHECK(field.world.query_point(Vec2{16, 16} + direction(degrees) * 12).size() == 1);
        CHECK(field.world.query_point(Vec2{16, 16} + direction(degrees + 60) * 12).empty());
    }
}

TEST_CASE("a shape that is a line stops a box from both sides") {
    const auto stop = [](const Polygon& line, Vec2 from, Vec2 delta, Flip flip = Flip::none) {
        Field field({.cell = {16, 16}}, {0, 0, 1, 1});
        field.world.set_tile_policy(field.placement, 1,
                                    {.response = Response::solid, .shape = {line}});
        field.tiles.set(Point{0, 0}, make_tile(1, flip));
        const ActorId box = field.scene.add(Actor{.position = from});
        field.world.add(box, {.box = {0, 0, 1, 1}, .movement = {.top_down = true, .max_slope = 0}});
        return field.world.move_and_slide(box, delta).position;
    };
    CHECK(stop({{0, 4}, {16, 4}}, {7, -20}, {0, 99}) == Vec2{7, 3});
    CHECK(stop({{0, 4}, {8, 4}, {16, 4}}, {7, 40}, {0, -99}) == Vec2{7, 5});
    CHECK(stop({{3, 0}, {3, 16}}, {-20, 7}, {99, 0}) == Vec2{2, 7});
    CHECK(stop({{3, 0}, {3, 16}}, {35, 7}, {-99, 0}, Flip::horizontal) == Vec2{13, 7});
    CHECK(stop({{0, 0}, {16, 16}}, {7, -20}, {0, 99}) == Vec2{7, 6});
    CHECK(stop({{0, 0}, {16, 16}}, {-20, 7}, {99, 0}) == Vec2{6, 7});
    // A flagpole on a base: only a part of the polygon has no thickness.
    const Polygon pole{{0, 16}, {0, 12}, {4, 12}, {4, 0}, {4, 12}, {16, 12}, {16, 16}};
    CHECK(stop(pole, {-20, 5}, {99, 0}) == Vec2{3, 5});
    CHECK(stop(pole, {5, -20}, {0, 99}) == Vec2{5, 11});
}

}  // namespace rastile::test
