#include <cmath>
#include <set>
#include <tuple>

#include "arena.hpp"
#include "runtime/allocation_counter.hpp"

namespace rastile::test {
namespace {

constexpr int maze_side = 12;

/// A walled square, of which about one cell in four is one of `symbols`.
std::vector<std::string> random_maze(Random& random, std::string_view symbols) {
    std::vector<std::string> rows(maze_side, std::string(maze_side, '#'));
    for (int y = 1; y < maze_side - 1; ++y) {
        for (int x = 1; x < maze_side - 1; ++x) {
            const char symbol = symbols[random.next() % symbols.size()];
            rows[y][x] = random.one_in(4) ? symbol : '.';
        }
    }
    return rows;
}

/// By arithmetic, for each symbol: whether it covers some of a pixel.
bool is_solid_pixel(const std::vector<std::string>& rows, int pixel_x, int pixel_y) {
    const int x = pixel_x % 16;
    const int y = pixel_y % 16;
    switch (rows.at(pixel_y / 16).at(pixel_x / 16)) {
        case '#':
        case '=': return true;
        case '_': return y >= 8;
        case '/': return x + y >= 15;
        case '\\': return y >= x;
        case 'a': return y >= 15 - x / 2;
        case 'b': return y >= 7 - x / 2;
        case '^': return y >= 14 - 2 * x;
        default: return false;
    }
}

bool is_in_solid(const std::vector<std::string>& rows, Vec2 corner, Size size) {
    for (int y = snap(corner.y); y < corner.y + size.height; ++y) {
        for (int x = snap(corner.x); x < corner.x + size.width; ++x) {
            if (is_solid_pixel(rows, x, y)) return true;
        }
    }
    return false;
}

Vec2 random_free_place(Random& random, const std::vector<std::string>& rows, Size size) {
    for (;;) {
        const Vec2 corner{random.between(64, 600) / 4.0, random.between(64, 600) / 4.0};
        if (!is_in_solid(rows, corner, size)) return corner;
    }
}

/// In quarters of a pixel: mostly slow, sometimes across the map, and often along one axis.
Vec2 random_move(Random& random) {
    const int most = random.one_in(8) ? 800 : 24;
    const auto part = [&] { return random.one_in(6) ? 0 : random.between(-most, most) / 4.0; };
    return {part(), part()};
}

Movement random_movement(Random& random) {
    return {random.one_in(3), random.one_in(3) ? 1 : 64, random.between(0, 1) * 8,
            random.between(0, 1) * 4};
}

Size random_box_size(Random& random) {
    return random.one_in(3) ? Size{16, 16} : Size{random.between(1, 20), random.between(1, 20)};
}

/// The judge: x and then y, a quarter of a pixel at a time.
Vec2 creep(const std::vector<std::string>& rows, Vec2 corner, Size size, Vec2 delta) {
    const auto on_one_way_top = [&] {
        const double feet = corner.y + size.height;
        if (std::fmod(feet, 16) != 0) return false;
        const int row = snap(feet) / 16;
        for (int x = snap(corner.x); x < corner.x + size.width; ++x) {
            if (rows[row][x / 16] == '-' && rows[row - 1][x / 16] != '-') return true;
        }
        return false;
    };
    for (const Vec2 leg : {Vec2{delta.x, 0}, Vec2{0, delta.y}}) {
        const double length = std::abs(leg.x + leg.y);
        for (int quarter = 0; quarter < length * 4; ++quarter) {
            const Vec2 next = corner + Vec2{leg.x / length / 4, leg.y / length / 4};
            if (is_in_solid(rows, next, size) || (leg.y > 0 && on_one_way_top())) break;
            corner = next;
        }
    }
    return corner;
}

/// Platforms, crates and other bodies in a maze. Two with one seed get the same orders.
struct Traffic {
    explicit Traffic(int seed) : random(seed), arena(random_maze(random, "#####..-~/")) {
        for (int i = 0; i < 14; ++i) actors.push_back(spawn());
        velocities.resize(actors.size());
    }

    /// Finer than the world's precision.
    Vec2 place() { return {random.between(128, 1256) / 8.0, random.between(16, 160) * 1.0}; }

    ActorId spawn() {
        if (random.one_in(7)) return arena.spawn_platform(place(), {40, 6}, random.one_in(2));
        return arena.spawn(place(),
                           {.box = {0, 0, random.between(2, 12), random.one_in(9) ? 36 : 6},
                            .response = random.one_in(10) ? Response::solid : Response::trigger});
    }

    /// Chooses new velocities, and moves, teleports and replaces some actors.
    void disturb() {
        for (std::size_t i = 0; i < actors.size(); ++i) {
            switch (random.between(0, 90)) {
                case 0: arena.world.teleport(actors[i], place()); break;
                case 1: arena.world.move_and_slide(actors[i], random_move(random)); break;
                case 2:
                    arena.scene.remove(actors[i]);
                    std::erase(actors, ActorId{actors[i]});
                    actors.push_back(spawn());
                    break;
                case 3: velocities[i] = random_move(random); break;
                default:
                    if (random.one_in(12)) velocities[i] = random_move(random) * 0.125;
            }
        }
    }

    void set_velocities() {
        for (std::size_t i = 0; i < actors.size(); ++i) {
            arena.world.set_velocity(actors[i], velocities[i]);
        }
    }

    /// As a step moves them, but with no shortcut.
    void move_by_hand() {
        for (const bool solids : {true, false}) {
            for (std::size_t i = 0; i < actors.size(); ++i) {
                const bool solid = arena.world.collider(actors[i]).response == Response::solid;
                if (solid != solids || velocities[i] == Vec2{}) continue;
                arena.world.move_and_slide(actors[i], velocities[i]);
            }
        }
    }

    /// Each actor's position and each event, with actors named by their place in `actors`.
    [[nodiscard]] std::vector<double> outcome() const {
        std::vector<double> all;
        const auto put = [&](auto... values) { (all.push_back(static_cast<double>(values)), ...); };
        const auto name = [&](ActorId id) {
            return std::ranges::find(actors, id) - actors.begin();
        };
        for (const ActorId id : actors) put(arena.position(id).x, arena.position(id).y);
        for (const TileContact& c : arena.world.tile_contacts()) {
            put(name(c.actor), c.cell.x, c.cell.y, c.tile, c.phase, c.normal.x, c.normal.y);
        }
        for (const Contact& c : arena.world.contacts()) {
            put(name(c.first), name(c.second), c.phase, c.normal.x, c.normal.y);
        }
        for (const Crush& c : arena.world.crushes()) put(name(c.actor), name(c.by), c.direction.x);
        return all;
    }

    Random random;
    Arena arena;
    std::vector<ActorId> actors;
    std::vector<Vec2> velocities;
};

}  // namespace

TEST_CASE("among moving solids, velocities give the same places and events as moves by hand") {
    std::size_t presses = 0;
    for (int seed = 0; seed < 16; ++seed) {
        Traffic stepped(seed);
        Traffic by_hand(seed);
        for (int tick = 0; tick < 100; ++tick) {
            CAPTURE(seed, tick);
            for (Traffic* traffic : {&stepped, &by_hand}) traffic->disturb();
            stepped.set_velocities();
            by_hand.move_by_hand();
            for (Traffic* traffic : {&stepped, &by_hand}) traffic->arena.world.step();
            REQUIRE(stepped.outcome() == by_hand.outcome());
            presses += std::ranges::count_if(stepped.arena.world.contacts(),
                                             [](const Contact& c) { return c.normal != Vec2{}; });
        }
    }
    CHECK(presses > 300);
}

TEST_CASE("a step with too many contacts throws, and has changed nothing") {
    Traffic overrun(3);
    Traffic calm(3);
    for (int tick = 0; tick < 60; ++tick) {
        CAPTURE(tick);
        for (Traffic* traffic : {&overrun, &calm}) {
            traffic->disturb();
            traffic->set_velocities();
        }
        if (tick % 25 == 20) {
            Arena& arena = overrun.arena;
            // They are apart when the step begins, and all meet in it.
            std::vector<ActorId> crowd;
            for (int i = 0; i < 1415; ++i) {
                crowd.push_back(arena.spawn({i * 2.0, -5000}, {{0, 0, 1, 1}}));
                arena.world.set_velocity(crowd.back(), {i * -2.0, 0});
            }
            CHECK(error_code([&] { arena.world.step(); }) == "too-many-contacts");
            CHECK(arena.position(crowd.back()) == Vec2{2828, -5000});
            REQUIRE(overrun.outcome() == calm.outcome());
            for (const ActorId actor : crowd) arena.scene.remove(actor);
        }
        for (Traffic* traffic : {&overrun, &calm}) traffic->arena.world.step();
        REQUIRE(overrun.outcome() == calm.outcome());
    }
}

TEST_CASE("actors on one spot whose filters do not meet count toward no limit") {
    Arena arena({"."});
    const Collider bullet{.box = {0, 0, 4, 4}, .filter = {.category = 2, .mask = 1}};
    for (int i = 0; i < 1500; ++i) arena.spawn({}, bullet);
    arena.spawn({});
    arena.world.step();
    CHECK(arena.world.contacts().size() == 1500);
}

TEST_CASE("on random maps a box moves as it would a little at a time") {
    for (int seed = 0; seed < 40; ++seed) {
        Random random(seed);
        const auto rows = random_maze(random, seed % 2 == 0 ? "#=" : "#=_-~");
        Arena arena(rows);
        const Size size = random_box_size(random);
        Vec2 expected = random_free_place(random, rows, size);
        const ActorId by_hand = arena.spawn(expected, {Rect::at({}, size)});
        const ActorId by_velocity = arena.spawn(expected, {Rect::at({}, size)});
        for (int tick = 0; tick < 60; ++tick) {
            const Vec2 delta = random_move(random);
            CAPTURE(seed, tick, expected, delta, size);
            expected = creep(rows, expected, size, delta);
            arena.world.move_and_slide(by_hand, delta);
            arena.world.set_velocity(by_velocity, delta);
            arena.world.step();
            REQUIRE(arena.position(by_hand) == expected);
            REQUIRE(arena.position(by_velocity) == expected);
        }
    }
}

TEST_CASE("a velocity gives the same places and events as a move by hand") {
    for (int seed = 0; seed < 60; ++seed) {
        Random random(seed);
        const auto rows = random_maze(random, seed % 2 == 0 ? "#=" : "######_-~/\\r");
        Arena arena(rows);
        const Size size = random_box_size(random);
        const Vec2 start = random_free_place(random, rows, size);
        const Collider collider{.box = Rect::at({}, size),
                                .movement = seed % 3 == 0 ? random_movement(random) : Movement{}};
        const ActorId by_hand = arena.spawn(start, collider);
        const ActorId by_velocity = arena.spawn(start, collider);
        Vec2 delta{0.25, 0.5};
        for (int tick = 0; tick < 150; ++tick) {
            if (seed % 4 < 2 || random.one_in(12)) delta = random_move(random);
            CAPTURE(seed, tick, delta);
            if (random.one_in(15)) {
                arena.tiles().set(Point{random.between(1, 10), random.between(1, 10)},
                                  random.between(0, 1));
            }
            if (delta != Vec2{}) arena.world.move_and_slide(by_hand, delta);
            arena.world.set_velocity(by_velocity, delta);
            arena.world.step();
            REQUIRE(arena.position(by_hand) == arena.position(by_velocity));
            const auto events = arena.world.tile_contacts();
            REQUIRE(events.size() % 2 == 0);
            const auto same = [&](TileContact first, const TileContact& second) {
                first.actor = by_velocity;
                return first == second;
            };
            REQUIRE(std::ranges::equal(events.first(events.size() / 2),
                                       events.last(events.size() / 2), same));
        }
    }
}

TEST_CASE("on random maps a box never ends inside a solid, and mirrors exactly") {
    for (int seed = 0; seed < 150; ++seed) {
        Random random(seed);
        const auto rows = random_maze(random, "##-/\\r_ab^");
        Arena arena(rows);
        Arena mirror(rows);
        for (int y = 0; y < maze_side; ++y) {
            for (int x = 0; x < maze_side; ++x) {
                const Tile tile = Arena::tile(rows[y][maze_side - 1 - x]);
                mirror.tiles().set(Point{x, y}, tile == 0 ? 0 : make_tile(tile, Flip::horizontal));
            }
        }
        const Size size = random_box_size(random);
        const auto mirrored = [&](Vec2 at) {
            return Vec2{maze_side * 16 - size.width - at.x, at.y};
        };
        const Collider collider{.box = Rect::at({}, size), .movement = random_movement(random)};
        const Vec2 start = random_free_place(random, rows, size);
        const ActorId box = arena.spawn(start, collider);
        const ActorId twin = mirror.spawn(mirrored(start), collider);
        for (int tick = 0; tick < 100; ++tick) {
            const Vec2 delta = random_move(random) + Vec2{0, 2};
            const MoveOptions options{.drop_through = random.one_in(10)};
            CAPTURE(seed, tick, delta, size, arena.position(box));
            const MoveResult result = arena.world.move_and_slide(box, delta, options);
            const MoveResult other =
                mirror.world.move_and_slide(twin, {-delta.x, delta.y}, options);
            REQUIRE_FALSE(is_in_solid(rows, result.position, size));
            REQUIRE(other.position == mirrored(result.position));
            REQUIRE(other.grounded == result.grounded);
        }
    }
}

TEST_CASE("every enter has one exit, whatever is edited, removed or teleported") {
    using Key = std::tuple<std::uint32_t, std::uint32_t, std::int64_t, std::int64_t, int>;
    for (int seed = 0; seed < 25; ++seed) {
        Random random(seed);
        const auto rows = random_maze(random, "###-~~/_");
        Arena arena(rows);
        std::vector<ActorId> actors(12);
        std::set<Key> open;
        int enters = 0;
        const auto follow = [&](const Key& key, Phase phase) {
            enters += phase == Phase::enter ? 1 : 0;
            return phase == Phase::enter  ? open.insert(key).second
                   : phase == Phase::stay ? open.contains(key)
                                          : open.erase(key) == 1;
        };
        const auto step = [&] {
            arena.world.step();
            bool orderly = true;
            for (const TileContact& c : arena.world.tile_contacts()) {
                orderly &= follow({c.actor.slot, c.actor.generation, c.cell.x, c.cell.y,
                                   static_cast<int>(c.response)},
                                  c.phase);
            }
            for (const Contact& c : arena.world.contacts()) {
                orderly &= follow(
                    {c.first.slot, c.first.generation, c.second.slot, c.second.generation, -1},
                    c.phase);
            }
            return orderly;
        };
        for (int tick = 0; tick < 120; ++tick) {
            for (ActorId& actor : actors) {
                const auto place = [&] { return random_free_place(random, rows, {12, 12}); };
                if (!arena.scene.contains(actor)) {
                    actor = random.one_in(6) ? arena.spawn_platform(place(), {20, 6}, tick % 2 == 0)
                                             : arena.spawn(place());
                }
                switch (random.between(0, 24)) {
                    case 0: arena.scene.remove(actor); break;
                    case 1: arena.world.teleport(actor, place()); break;
                    case 2: arena.scene.move(actor, place()); break;
                    case 3: arena.world.set_velocity(actor, random_move(random)); break;
                    case 4:
                        arena.world.move_and_slide(actor, random_move(random));
                        arena.world.teleport(actor, arena.position(actor));
                        [[fallthrough]];
                    case 5: arena.world.move_and_slide(actor, random_move(random)); break;
                    default: break;
                }
            }
            arena.tiles().set(Point{random.between(1, 10), random.between(1, 10)},
                              random.between(0, 1) * random.between(1, 5));
            CAPTURE(seed, tick);
            REQUIRE(step());
        }
        for (const ActorId actor : actors) arena.world.remove(actor);
        REQUIRE(step());
        CHECK(open.empty());
        CHECK(enters > 100);
    }
}

TEST_CASE("a steady step allocates nothing, with moves, edits and queries") {
    Random random(7);
    const auto rows = random_maze(random, "###-~/_");
    Arena arena(rows);
    std::vector<ActorId> actors{arena.spawn_platform({40, 40}, {32, 8})};
    while (actors.size() < 20)
        actors.push_back(arena.spawn(random_free_place(random, rows, {12, 12})));
    std::size_t events = 0;
    const auto play = [&] {
        for (int tick = 0; tick < 400; ++tick) {
            arena.world.set_velocity(actors[0], {tick % 100 < 50 ? 1.0 : -1.0, 0});
            arena.world.set_velocity(actors[random.between(2, 19)], random_move(random));
            arena.world.move_and_slide(actors[1], random_move(random));
            arena.tiles().set(Point{5, 5}, tick % 2);
            arena.world.step();
            events +=
                arena.world.tile_contacts().size() + arena.world.query_box({}, {40, 40}).size();
            events += arena.world.cast_ray({90, 90}, {200, 30}) ? 1 : 0;
        }
    };
    play();
    CHECK(allocations_in(play) == 0);
    CHECK(events > 8000);
}

TEST_CASE("the pairs in contact are those that overlap, among boxes of any size and spread") {
    for (int seed = 0; seed < 12; ++seed) {
        Random random(seed);
        Scene scene;
        CollisionWorld world(scene);
        std::vector<ActorId> actors;
        for (int i = 0; i < 120; ++i) {
            const int most = random.one_in(20) ? 400 : 8 << seed % 3;
            const double far = random.between(-1, 1) * 32768.0 * (seed % 2);
            actors.push_back(scene.add(
                Actor{.position = to_vec2({random.between(-99, 99), random.between(-99, 99)}) +
                                  Vec2{far, far}}));
            world.add(actors.back(), {{0, 0, random.between(1, most), random.between(1, most)}});
            world.set_velocity(actors.back(), random_move(random));
        }
        for (int tick = 0; tick < 5; ++tick) {
            world.step();
            std::vector<std::pair<std::uint32_t, std::uint32_t>> expected;
            std::vector<Rect> quarters;
            for (const ActorId actor : actors) {
                const Size size = world.collider(actor).box.size();
                quarters.push_back(Rect::at(snap(scene.get(actor).position * 4),
                                            {size.width * 4, size.height * 4}));
            }
            for (std::uint32_t a = 0; a < actors.size(); ++a) {
                for (std::uint32_t b = a + 1; b < actors.size(); ++b) {
                    if (quarters[a].overlaps(quarters[b])) expected.emplace_back(a, b);
                }
            }
            decltype(expected) actual;
            for (const Contact& contact : world.contacts()) {
                const std::pair pair{contact.first.slot, contact.second.slot};
                if (contact.phase != Phase::exit) {
                    actual.push_back(pair);
                } else if (!actual.empty() && actual.back() == pair) {
                    actual.pop_back();
                }
            }
            CAPTURE(seed, tick);
            REQUIRE(actual == expected);
        }
    }
}

}  // namespace rastile::test
