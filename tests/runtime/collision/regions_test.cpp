#include "arena.hpp"
#include "projections.hpp"

namespace rastile::test {
namespace {

/// `~` and `=` are two looks of water, and `-` is lava.
struct Pools : Arena {
    explicit Pools(const std::string& row) : Arena({row}) {
        for (const char symbol : {'~', '=', '-'}) {
            world.set_tile_policy(walls, tile(symbol),
                                  {.response = Response::trigger,
                                   .region = static_cast<std::uint16_t>(symbol == '-' ? 2 : 1)});
        }
    }

    std::string walk(double pixels) {
        world.move_and_slide(swimmer, {pixels, 0});
        return step();
    }

    ActorId swimmer = spawn({2, 2});
};

}  // namespace

TEST_CASE("a pool gives one enter and one exit") {
    Pools pools(".~=~-..");
    CHECK(pools.walk(10) == "+1,0");
    CHECK(pools.walk(14) == "=1,0");
    CHECK(pools.walk(24) == "=1,0");
    CHECK(pools.walk(8) == "=1,0 +4,0");
    CHECK(pools.walk(8) == "-1,0 =4,0");
    CHECK(pools.walk(16) == "-4,0");
    CHECK(pools.step().empty());
}

TEST_CASE("dry ground, a teleport, an edit or a removal ends a contact with a pool") {
    Pools pools("~~.~~.~~~");
    CHECK(pools.step() == "+0,0");
    CHECK(pools.walk(96) == "-0,0 +3,0 -3,0 +6,0");
    pools.world.teleport(pools.swimmer, {114, 2});
    CHECK(pools.step() == "-6,0 +7,0");
    pools.tiles().set(Point{7, 0}, Arena::tile('='));
    CHECK(pools.step() == "=7,0");
    pools.tiles().set(Point{7, 0}, no_tile);
    CHECK(pools.step() == "-7,0");
    CHECK(pools.walk(8) == "+8,0");
    pools.scene.remove(pools.walls);
    CHECK(pools.step() == "-8,0");
}

TEST_CASE("a floor of like cells is one contact, beside those of single cells") {
    Arena arena({"..~..", "#####"});
    arena.world.set_tile_policy(arena.walls, Arena::tile('#'),
                                {.response = Response::solid, .region = 1});
    arena.world.set_velocity(arena.spawn({0, 4}), {12, 1});
    CHECK(arena.step() == "+0,1");
    CHECK(arena.step() == "+2,0 =0,1");
    CHECK(arena.world.tile_contacts().back().normal == Vec2{0, -1});
}

TEST_CASE("in every projection, an actor is in a region for just as long as it touches one") {
    Random random(11);
    for (const Projection& projection : all_projections()) {
        Field field(projection, {-4, -4, 8, 8});
        field.world.set_tile_policy(field.placement, 2,
                                    {.response = Response::trigger, .region = 1});
        for (int i = 0; i < 50; ++i) field.tiles.set(random_cell(random, field.tiles.bounds()), 2);
        const ActorId box = field.spawn({}, {random.between(2, 30), 5});
        std::optional<Point> entered;
        for (int tick = 0; tick < 50; ++tick) {
            CAPTURE(projection.orientation, projection.cell, tick);
            if (tick % 12 == 0) field.world.teleport(box, projection.cell_centre({0, 0}));
            const Vec2 delta = to_vec2(random_cell(random, {-20, -20, 41, 41}));
            const Vec2 corner = field.world.move_and_slide(box, delta).position;
            field.world.step();
            for (const TileContact& contact : field.world.tile_contacts()) {
                REQUIRE(entered == (contact.phase == Phase::enter ? std::nullopt
                                                                  : std::optional(contact.cell)));
                entered = contact.phase == Phase::exit ? std::nullopt : std::optional(contact.cell);
            }
            const Size size = field.world.collider(box).box.size();
            REQUIRE(entered.has_value() !=
                    field.world.query_box(corner, size, {.triggers = true, .ignore = box}).empty());
        }
    }
}

}  // namespace rastile::test
