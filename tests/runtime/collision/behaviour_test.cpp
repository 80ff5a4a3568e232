#include <rastile/runtime/collision_overlay.hpp>
#include <rastile/runtime/map_placement.hpp>
#include <rastile/runtime/pixel_overlap.hpp>
#include <rastile/runtime/renderer.hpp>

#include <cmath>

#include "arena.hpp"

namespace rastile::test {

TEST_CASE("a box that touches a cell does not overlap it, on either side of zero") {
    const Point origin = GENERATE(Point{0, 0}, Point{-1000, -77});
    Arena arena({"~~~", "~.~", "~~~"}, origin);
    const ActorId box = arena.spawn(to_vec2(origin) + Vec2{16, 16}, {{0, 0, 16, 16}});
    CHECK(arena.step().empty());
    arena.world.move_and_slide(box, {0.001, 0});
    CHECK(arena.step() == "+2,1");
    arena.world.move_and_slide(box, {-0.002, 0});
    CHECK(arena.step() == "+0,1 -2,1");
}

TEST_CASE("no speed passes a thin wall, or two cells that meet at a corner") {
    const double speed = GENERATE(33.0, 1000.0, 1e9, 1e300);
    Arena arena({"...#.", "..#..", ".#...", "#...."});
    const ActorId box = arena.spawn({15, 15}, {{0, 0, 1, 1}});
    const MoveResult result = arena.world.move_and_slide(box, {speed, speed});
    CHECK(result.position == Vec2{47, 15});
    CHECK(result.normal == Point{-1, -1});
}

TEST_CASE("a box that presses into a flat side slides along it and meets no seam") {
    Arena arena({"#=#=#=", "=....#", "#....=", "=....#", "#....=", "=#=#=#"});
    const ActorId box = arena.spawn({16, 16}, {{0, 0, 16, 16}});
    for (const auto& [along, press] : {std::pair<Vec2, Vec2>{{1, 0}, {0, -1}},
                                       {{0, 1}, {1, 0}},
                                       {{-1, 0}, {0, 1}},
                                       {{0, -1}, {-1, 0}}}) {
        arena.world.set_velocity(box, along + press * 3);
        for (int tick = 0; tick < 48; ++tick) {
            const Vec2 before = arena.position(box);
            arena.step();
            REQUIRE(arena.position(box) == before + along);
            for (const TileContact& contact : arena.world.tile_contacts()) {
                if (contact.phase != Phase::exit) REQUIRE(contact.normal == press * -1);
            }
        }
    }
}

TEST_CASE("a cell's own policy outranks its tile's, whatever tile is there, until it is ended") {
    Arena arena({".#.#"});
    const ActorId box = arena.spawn({0, 0});
    const auto stop = [&] {
        arena.world.teleport(box, {0, 0});
        return arena.world.move_and_slide(box, {60, 0}).position.x;
    };
    CHECK(stop() == 16 - 12);
    arena.world.set_cell_policy(arena.walls, {1, 0}, TilePolicy{});
    CHECK(stop() == 48 - 12);
    arena.tiles().set({1, 0}, Arena::tile('='));
    CHECK(stop() == 48 - 12);
    arena.world.set_cell_policy(
        arena.walls, {1, 0},
        TilePolicy{Response::solid, false, {}, {{{8, 0}, {16, 0}, {16, 16}, {8, 16}}}});
    CHECK(stop() == 24 - 12);
    arena.world.set_cell_policy(arena.walls, {1, 0}, std::nullopt);
    CHECK(stop() == 16 - 12);
    arena.world.set_tile_policy(arena.walls, Arena::tile('='), {});
    CHECK(stop() == 48 - 12);
    CHECK(error_code([&] {
              arena.world.set_cell_policy(arena.walls, {4, 0}, TilePolicy{});
          }) == "outside-map");
}

TEST_CASE("a contact ends once when its cell's response changes, or its cell or layer goes") {
    Arena arena({".~"});
    arena.spawn({18, 2});
    CHECK(arena.step() == "+1,0");
    SECTION("an override") {
        arena.world.set_cell_policy(arena.walls, {1, 0}, TilePolicy{});
    }
    SECTION("a resize") {
        arena.tiles().resize({1, 1});
    }
    SECTION("a removal") {
        arena.world.remove(arena.walls);
        CHECK(error_code([&] { return &arena.world.cells(arena.walls); }) == "no-collider");
    }
    CHECK(arena.step() == "-1,0");
    CHECK(arena.step().empty());
}

TEST_CASE("a collider that is replaced keeps its actor's place and velocity") {
    Arena arena({"..#"});
    const ActorId box = arena.spawn({0, 0});
    arena.world.set_velocity(box, {50, 0});
    arena.world.add(box, {{4, 0, 12, 12}});
    CHECK(arena.world.velocity(box) == Vec2{50, 0});
    arena.step();
    CHECK(arena.position(box) == Vec2{32 - 12 - 4, 0});
}

TEST_CASE("a ray into the seam of two cells meets the face that they share") {
    for (const auto& [rows, normal] :
         {std::pair<std::vector<std::string>, Vec2>{{"..", "##"}, {0, -1}},
          {{".#", ".#"}, {-1, 0}}}) {
        Arena arena(rows);
        const Hit hit = arena.world.cast_ray({8, 8}, {16, 16}).value_or(Hit{});
        CHECK(hit.normal == normal);
    }
}

TEST_CASE("a resting box is grounded on every tick, also where two placements meet") {
    Arena arena({"...", "###"});
    arena.place({"###"}, {48, 16});
    const ActorId box = arena.spawn({0, 4});
    for (int tick = 1; tick <= 800; ++tick) {
        const MoveResult result = arena.world.move_and_slide(box, {0.1, tick % 2 * 0.3});
        REQUIRE(result.grounded);
        REQUIRE(result.normal.x == 0);
        REQUIRE(result.position == Vec2{tick / 10.0, 4});
    }
}

TEST_CASE("an impact clears the remainder of its own axis alone") {
    Arena arena({"..#", "..#"});
    const ActorId box = arena.spawn({18.25, 1.25});
    CHECK(arena.world.move_and_slide(box, {5.5, 0.5}).position == Vec2{20, 1.75});
    CHECK(arena.world.move_and_slide(box, {-0.25, 0.5}).position == Vec2{19.75, 2.25});
}

TEST_CASE("a one-way platform stops only a descent from above") {
    Arena arena({"...", ".-.", "...", ".-.", "..."});
    CHECK(arena.world.move_and_slide(arena.spawn({18, -90}), {0, 500}).position.y == 4);
    CHECK(arena.world.move_and_slide(arena.spawn({18, 70}), {0, -70}).position.y == 0);
    CHECK(arena.world.move_and_slide(arena.spawn({0, 16}), {36, 0}).position.x == 36);
    // The feet began just below the first top.
    CHECK(arena.world.move_and_slide(arena.spawn({18, 4.01}), {0, 500}).position.y == 36);
    const ActorId box = arena.spawn({18, 4});
    CHECK(arena.world.move_and_slide(box, {0, 500}, {.drop_through = true}).position.y == 36);
}

TEST_CASE("dropping through does not pass solid ground, or stop between stacked one-way cells") {
    Arena arena({".", "-", "-", ".", "#"});
    const ActorId box = arena.spawn({2, 4});
    arena.world.move_and_slide(box, {0, 1}, {.drop_through = true});
    CHECK(arena.world.move_and_slide(box, {0, 500}).position.y == 52);
    CHECK(arena.world.move_and_slide(box, {0, 1}, {.drop_through = true}).position.y == 52);
}

TEST_CASE("a walk over slopes keeps its speed and its footing, up and down") {
    const std::string hill = GENERATE("../###", ".ab###", "..^###", "..r---");
    const double speed = GENERATE(0.25, 1.0, 1.5, 7.5, 30.0);
    CAPTURE(hill, speed);
    Arena arena({"......", hill, "######"});
    const ActorId box = arena.spawn({0, 20});
    for (const double sign : {1, -1}) {
        for (int tick = 0; tick < 60 / speed; ++tick) {
            const double before = arena.position(box).x;
            const MoveResult result = arena.world.move_and_slide(box, {speed * sign, 0.25});
            REQUIRE(result.position.x == before + speed * sign);
            REQUIRE(result.grounded);
        }
        CHECK(arena.position(box).y == (sign > 0 ? 4 : 20));
    }
}

TEST_CASE("a slope gives its normal, holds a box still, and lets it jump") {
    Arena arena({"../", "./#", "###"});
    const ActorId box = arena.spawn({24, -20});
    const MoveResult landed = arena.world.move_and_slide(box, {0, 100});
    CHECK(landed.position == Vec2{24, 0});
    CHECK(landed.ground_normal.x == Approx(-std::sqrt(0.5)));
    CHECK(landed.ground_normal.y == Approx(-std::sqrt(0.5)));
    CHECK(landed.foot_gap == 5);
    CHECK(arena.world.move_and_slide(box, {0, 3}).position == landed.position);
    const MoveResult jumped = arena.world.move_and_slide(box, {-2, -1});
    CHECK(jumped.position == Vec2{22, -1});
    CHECK_FALSE(jumped.grounded);
}

TEST_CASE("a slope that is too steep is a wall") {
    Arena arena({"...", ".^#", "###"});
    const ActorId box = arena.spawn({0, 20}, {.box = {0, 0, 12, 12}, .movement = {.max_slope = 1}});
    const MoveResult result = arena.world.move_and_slide(box, {20, 1});
    CHECK(result.position == Vec2{4, 20});
    CHECK(result.normal.x == -1);
}

TEST_CASE("a box is nudged round a corner, and steps up a ledge, within its allowance") {
    Arena arena({"#...", "....", "..._", "####"});
    const auto moved = [&](Vec2 from, Vec2 delta, Movement movement) {
        const ActorId box = arena.spawn(from, {.box = {0, 0, 12, 12}, .movement = movement});
        return arena.world.move_and_slide(box, delta).position;
    };
    CHECK(moved({13, 20}, {0, -10}, {.corner_nudge = 3}) == Vec2{16, 10});
    CHECK(moved({12, 20}, {0, -10}, {.corner_nudge = 3}) == Vec2{12, 16});
    CHECK(moved({20, 14}, {-10, 0}, {.top_down = true, .corner_nudge = 3}) == Vec2{10, 16});
    CHECK(moved({30, 36}, {10, 1}, {.step_height = 8}) == Vec2{40, 28});
    CHECK(moved({30, 36}, {10, 1}, {.step_height = 7}) == Vec2{36, 36});
}

TEST_CASE("a shape is flipped with its tile") {
    // The slope fills the bottom-right half, so each flip leaves another corner free.
    const auto [flip, free, full] =
        GENERATE(table<Flip, Vec2, Vec2>({{Flip::none, {2, 2}, {13, 13}},
                                          {Flip::horizontal, {13, 2}, {2, 13}},
                                          {Flip::vertical, {2, 13}, {13, 2}},
                                          {Flip::diagonal | Flip::horizontal, {13, 2}, {2, 13}}}));
    Arena arena({"."});
    arena.tiles().set(Point{0, 0}, make_tile(Arena::tile('/'), flip));
    CHECK(arena.world.query_point(free).empty());
    CHECK(arena.world.query_point(full).size() == 1);
}

TEST_CASE("every cell that is touched is reported, row by row") {
    Arena arena({"..#", "..#", "###"});
    const ActorId box = arena.spawn({10, 10}, {{0, 0, 20, 20}});
    arena.world.set_velocity(box, {5, 5});
    CHECK(arena.step() == "+2,0 +2,1 +0,2 +1,2");
    CHECK(arena.step() == "=2,0 =2,1 =0,2 =1,2");
    arena.world.set_velocity(box, {});
    CHECK(arena.step() == "-2,0 -2,1 -0,2 -1,2");
}

TEST_CASE("a trigger that is crossed within one tick gives an enter and an exit") {
    Arena arena({"..~....."});
    arena.world.set_velocity(arena.spawn({0, 2}), {100, 0});
    arena.spawn({70, 2});
    CHECK(arena.step() == "+2,0 -2,0");
    REQUIRE(arena.world.contacts().size() == 2);
    CHECK(arena.world.contacts()[0].phase == Phase::enter);
    CHECK(arena.world.contacts()[1].phase == Phase::exit);
    CHECK(arena.step().empty());
}

TEST_CASE("a contact belongs to its cell, and ends once") {
    Arena arena({"..", "#."});
    const ActorId box = arena.spawn({2, 4});
    arena.world.set_velocity(box, {0, 1});
    REQUIRE(arena.step() == "+0,1");
    SECTION("a new picture keeps it") {
        arena.tiles().set(Point{0, 1}, Arena::tile('='));
        CHECK(arena.step() == "=0,1");
        CHECK(arena.world.tile_contacts()[0].tile == Arena::tile('='));
        return;
    }
    SECTION("a new response ends it and begins another") {
        arena.world.set_cell_policy(arena.walls, {0, 1}, TilePolicy{Response::trigger});
        CHECK(arena.step() == "+0,1 -0,1");
        CHECK(arena.world.tile_contacts()[0].response == Response::trigger);
        CHECK(arena.world.tile_contacts()[1].response == Response::solid);
        return;
    }
    SECTION("the tile is erased") {
        arena.tiles().set(Point{0, 1}, no_tile);
    }
    SECTION("its policy goes") {
        arena.world.set_tile_policy(arena.walls, Arena::tile('#'), {});
    }
    SECTION("the placement is removed") {
        arena.scene.remove(arena.walls);
    }
    SECTION("the placement is moved") {
        arena.scene.edit(arena.walls).position.x = 500;
    }
    SECTION("the actor is removed") {
        arena.scene.remove(box);
    }
    SECTION("the collider is removed") {
        arena.world.remove(box);
    }
    SECTION("a teleport") {
        arena.world.teleport(box, {200, 0});
    }
    SECTION("a position that is set in the scene") {
        arena.scene.move(box, {200, 0});
    }
    CHECK(arena.step() == "-0,1");
    CHECK(arena.step().empty());
}

TEST_CASE("a game can edit tiles and remove actors while it reads the events") {
    Arena arena({"~~~~"});
    arena.spawn({10, 0});
    arena.spawn({42, 0});
    arena.world.step();
    int read = 0;
    for (const TileContact& contact : arena.world.tile_contacts()) {
        arena.tiles().set(contact.cell, no_tile);
        if (arena.scene.contains(contact.actor)) arena.scene.remove(contact.actor);
        for (int i = 0; i < 40; ++i) arena.spawn({900.0 * read + 20 * i, 500});
        CHECK(contact.cell.x == read++);
    }
    CHECK(read == 4);
    CHECK(arena.step() == "-0,0 -1,0 -2,0 -3,0");
}

TEST_CASE("filters apply alike to tiles and actors") {
    Arena arena({"..#"});
    arena.world.set_tile_policy(arena.walls, Arena::tile('#'), {Response::solid, false, {2}});
    arena.spawn({60, 0}, {{0, 0, 12, 12}, Response::solid, false, {4}});
    const auto reach = [&](std::uint32_t mask) {
        const ActorId box = arena.spawn({0, 0}, {.box = {0, 0, 12, 12}, .filter = {1, mask}});
        return arena.world.move_and_slide(box, {100, 0}).position.x;
    };
    CHECK(reach(6) == 20);
    CHECK(reach(4) == 48);
    CHECK(reach(1) == 100);
}

TEST_CASE("pressing against a solid actor is a contact with a normal") {
    Arena arena({"."});
    const ActorId box = arena.spawn({0, 0});
    const ActorId crate = arena.spawn({20, 0}, {{0, 0, 12, 12}, Response::solid});
    arena.world.set_velocity(box, {30, 0});
    CHECK(arena.step_pairs() == "+");
    CHECK(arena.world.contacts()[0] == Contact{box, crate, {-1, 0}, Phase::enter});
    CHECK(arena.step_pairs() == "=");
    arena.scene.remove(crate);
    CHECK(arena.step_pairs() == "-");
}

TEST_CASE("a moving platform carries its rider") {
    const Vec2 velocity = GENERATE(Vec2{1.5, 0}, Vec2{0, -2.25}, Vec2{-0.5, 7}, Vec2{40, -40});
    const bool one_way = GENERATE(false, true);
    Arena arena({"."});
    const ActorId rider = arena.spawn({10, 88});
    arena.world.set_velocity(arena.spawn_platform({0, 100}, {48, 8}, one_way), velocity);
    for (int tick = 1; tick <= 20; ++tick) {
        REQUIRE(arena.world.move_and_slide(rider, {0, 0.5}).grounded);
        REQUIRE(arena.step_pairs() == (tick == 1 ? "+" : "="));
        REQUIRE(arena.position(rider) == Vec2{10, 88} + velocity * tick);
    }
}

TEST_CASE("a moving platform pushes, and reports a crush") {
    Arena arena({"....#"});
    const ActorId box = arena.spawn({30, 2});
    const ActorId piston = arena.spawn_platform({0, 0}, {16, 16});
    arena.world.set_velocity(piston, {18, 0});
    arena.step();
    CHECK(arena.position(box).x == 34);
    arena.step();
    CHECK(arena.position(box).x == 52);
    CHECK(arena.world.crushes().empty());
    arena.step();
    CHECK(arena.position(box).x == 52);
    REQUIRE(arena.world.crushes().size() == 1);
    CHECK(arena.world.crushes()[0].actor == box);
    CHECK(arena.world.crushes()[0].by == piston);
    CHECK(arena.world.crushes()[0].direction == Point{1, 0});
}

TEST_CASE("a start inside a wall takes a short way out, or stays") {
    Arena arena({".###", ".###", ".###"});
    const MoveResult shallow = arena.world.move_and_slide(arena.spawn({7, 18}), {});
    CHECK(shallow.position == Vec2{4, 18});
    CHECK_FALSE(shallow.stuck);
    const MoveResult deep = arena.world.move_and_slide(arena.spawn({34, 18}), {50, 0});
    CHECK(deep.position == Vec2{34, 18});
    CHECK(deep.stuck);
}

TEST_CASE("beyond the map is empty, as far as coordinates reach") {
    Arena arena({".#"});
    const MoveResult result = arena.world.move_and_slide(arena.spawn({0, 0}), {-1e30, 1e30});
    CHECK(result.position == Vec2{-max_coordinate, max_coordinate});
    CHECK(result.normal == Point{});
    CHECK(arena.step().empty());
}

TEST_CASE("the collision world refuses what it cannot do") {
    Arena arena({"#"});
    const ActorId box = arena.spawn({40, 0});
    const ActorId bare = arena.scene.add(Actor{});
    CollisionWorld& world = arena.world;
    CHECK(error_code([&] { world.move_and_slide(box, {NAN, 0}); }) == "bad-argument");
    CHECK(error_code([&] { world.set_velocity(box, {0, INFINITY}); }) == "bad-argument");
    CHECK(error_code([&] { world.teleport(box, {NAN, NAN}); }) == "bad-argument");
    CHECK(error_code([&] { return world.cast_ray({}, {NAN, 0}); }) == "bad-argument");
    CHECK(error_code([&] { world.add(box, {{0, 0, 0, 4}}); }) == "bad-argument");
    CHECK(error_code([&] { world.move_and_slide(bare, {}); }) == "no-collider");
    CHECK(arena.position(box) == Vec2{40, 0});
    arena.scene.remove(box);
    CHECK(error_code([&] { world.move_and_slide(box, {}); }) == "stale-id");
}

TEST_CASE("queries give the cell, the distance and the normal") {
    Arena arena({"..~.#", "....#", "-./.#"});
    const ActorId actor = arena.spawn({20, 18});
    CollisionWorld& world = arena.world;

    const auto ray = world.cast_ray({4, 8}, {100, 0});
    REQUIRE(ray);
    CHECK(ray->cell == Point{4, 0});
    CHECK(ray->distance == 60);
    CHECK(ray->normal == Vec2{-1, 0});
    CHECK_FALSE(world.cast_ray({4, 8}, {59, 0}));
    CHECK(world.cast_ray({4, 8}, {100, 0}, {.triggers = true}).value().cell == Point{2, 0});
    CHECK(world.cast_ray({4, 20}, {100, 0}, {.triggers = true}).value().actor == actor);
    CHECK(world.cast_ray({52, 0}, {30, 40}).value().normal == Vec2{-1, 0});  // On a seam.
    CHECK(world.cast_ray({52, 0}, {30, 40}).value().distance == Approx(20));
    CHECK(world.cast_ray({40, 20}, {0, 50}).value().normal.x == Approx(-std::sqrt(0.5)));
    CHECK(world.cast_ray({8, 0}, {0, 99}).value().cell == Point{0, 2});
    CHECK_FALSE(world.cast_ray({8, 99}, {0, -99}));

    const auto box = world.cast_box({0, 2}, {10, 10}, {100, 0});
    REQUIRE(box);
    CHECK(box->position == Vec2{54, 2});
    CHECK(box->distance == 54);

    CHECK(world.query_point({64, 0}).size() == 1);
    CHECK(world.query_point({80, 0}).empty());
    CHECK(world.query_box({0, 0}, {80, 48}).size() == 5);
    CHECK(world.query_box({0, 0}, {80, 48}, {.solids = false, .triggers = true}).size() == 2);
}

TEST_CASE("pixels overlap only where both pictures have one") {
    Arena arena({"#."});
    Image dot({8, 8});
    dot.at(7, 7) = 0xFFFFFFFF;
    const ActorId first = arena.scene.add(Actor{Sprite(dot), {30, 30}});
    const ActorId second = arena.scene.add(Actor{Sprite(dot), {37, 30}});
    CHECK_FALSE(pixels_overlap(arena.scene, first, second));
    arena.scene.edit(second).flip = Flip::horizontal;
    CHECK(pixels_overlap(arena.scene, first, second));
    arena.scene.move(first, {8, 8});
    CHECK(pixels_overlap(arena.scene, first, arena.walls));
    arena.scene.move(first, {9, 8});
    CHECK_FALSE(pixels_overlap(arena.scene, first, arena.walls));
}

TEST_CASE("the overlay draws exposed faces and colliders, and leaves no trace") {
    Arena arena({"....", ".##.", "...."});
    arena.spawn({0, 0});
    Renderer renderer;
    Image frame({64, 48});
    renderer.draw(arena.scene, frame);
    const Image before = frame;
    {
        CollisionOverlay overlay(arena.world);
        overlay.show_views(frame.size());
        renderer.draw(arena.scene, frame);
        CHECK(frame.at(16, 24) == 0xFFFF3048);
        CHECK(frame.at(32, 16) == 0xFFFF3048);
        CHECK(frame.at(32, 24) == frame.at(24, 24));
        CHECK(frame.at(11, 5) == 0xFF40FF60);
        Image drawn_over = before;
        overlay.draw_views(drawn_over);
        CHECK(difference(drawn_over, frame).empty());
    }
    renderer.draw(arena.scene, frame);
    CHECK(difference(frame, before).empty());
}

TEST_CASE("what is both a trigger and solid stays solid") {
    MapLayer layer{.properties = {{"solid", PropertyKind::boolean, "", true},
                                  {"trigger", PropertyKind::boolean, "", true}},
                   .int_grid = IntGrid{}};
    CHECK(layer_policies({}, layer).others.response == Response::solid);
    std::ranges::reverse(layer.properties);
    CHECK(layer_policies({}, layer).others.response == Response::solid);
}

TEST_CASE("a Tiled map's shapes and properties give its policies") {
    const TempDir folder;
    folder.write_png("tiles.png", Image({80, 16}, 0xFF808080));
    folder.write_png("tall.png", Image({16, 32}, 0xFF808080));
    const Map map = load_map(folder.write("map.tmx", R"(
<map orientation="orthogonal" width="6" height="1" tilewidth="16" tileheight="16">
 <tileset firstgid="1" name="tiles" tilewidth="16" tileheight="16" tilecount="5" columns="5">
  <image source="tiles.png" width="80" height="16"/>
  <tile id="1"><objectgroup><object x="4" y="8" width="8" height="8"/></objectgroup></tile>
  <tile id="2"><properties><property name="collision" value="one-way"/></properties></tile>
  <tile id="3" type="lava"/>
  <tile id="4"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 </tileset>
 <tileset firstgid="6" name="tall" tilewidth="16" tileheight="32" tilecount="1" columns="1">
  <tileoffset x="3" y="0"/>
  <image source="tall.png" width="16" height="32"/>
  <tile id="0"><objectgroup><object width="16" height="16"><ellipse/></object></objectgroup></tile>
 </tileset>
 <layer name="ground" width="6" height="1" visible="0" offsety="100" parallaxx="0.5">
  <data encoding="csv">1,2,3,4,5,6</data>
 </layer>
 <layer name="decor" width="6" height="1">
  <properties><property name="collision" value="none"/></properties>
  <data encoding="csv">1,2,3,4,5,6</data>
 </layer>
</map>)"));
    Scene scene;
    CollisionWorld world(scene);
    const PlacedMap placed = place_map(scene, map);
    const auto tops = [&](const CollisionRules& rules) {
        world.add(map, placed, rules);
        std::vector<double> found;
        for (const double x : {8, 24, 40, 56, 72, 91}) {
            const auto hit = world.cast_ray({x, -50}, {0, 500});
            found.push_back(hit ? hit->position.y : -1);
        }
        return found;
    };
    CHECK(tops({}) == std::vector<double>{-1, 108, 100, -1, 100, 84});
    CHECK(tops({.solid = {"lava"}}) == std::vector<double>{-1, 108, 100, 100, 100, 84});
    CHECK(tops({.solid = {"ground"}, .trigger = {"lava"}}) ==
          std::vector<double>{100, 108, 100, -1, 100, 84});
    CHECK_FALSE(world.cast_ray({40, 200}, {0, -500}));
    CHECK(world.query_point({83.5, 84.5}).empty());
    CHECK(error_code([&] { world.add(map, placed, {.solid = {"grund"}}); }) == "unknown-layer");

    Map misspelt = map;
    misspelt.layers[1].properties[0].value = std::string("soild");
    CHECK(error_code([&] { world.add(misspelt, placed); }) == "bad-collision-property");
}

TEST_CASE("an IntGrid's values collide by name, and can be edited") {
    Map map;
    map.projection.cell = {8, 8};
    map.layers.push_back(
        {.name = "terrain",
         .tiles = std::make_shared<Tilemap>(Tilemap({}, {0, 0, 3, 1}, map.projection)),
         .int_grid = IntGrid{{8, 8}, {{0, 0, 3, 1}, {0, 2, 7}}, {{2, "water"}, {7, "Wall"}}}});
    map.pixel_size = {24, 8};
    map.layers[0].parallax.x = map.layers[0].parallax_scale = GENERATE(1.0, 0.5);
    Scene scene;
    CollisionWorld world(scene);
    const PlacedMap placed = place_map(scene, map);
    world.add(map, placed, {.trigger = {"water"}});
    const Hit wall = world.cast_ray({0, 4}, {99, 0}).value();
    CHECK(wall.cell == Point{2, 0});
    CHECK(wall.tile == 7);
    CHECK(wall.distance == 16);
    CHECK(wall.placement == placed.layers[0].tiles);
    CHECK(world.cast_ray({0, 4}, {99, 0}, {.triggers = true}).value().tile == 2);
    world.cells(wall.placement).set(wall.cell, no_tile);
    CHECK_FALSE(world.cast_ray({0, 4}, {99, 0}));
}

}  // namespace rastile::test
