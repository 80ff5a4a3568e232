// Times the steps of boxes that bounce about a random map, in rastile or in Box2D.
//
//     collision_steps rastile|box2d BODIES ARENA_CELLS MAP_CELLS STEPS [PLATFORMS]
//
// The bodies keep to a walled square of ARENA_CELLS, in the corner of a map of MAP_CELLS. Moving
// platforms go to and fro among them, and push them. It prints the median microseconds of processor
// time in a step, and the contacts with walls and pairs that began in a step.

#include <rastile/runtime/collision.hpp>

#include <box2d/box2d.h>

#include <algorithm>
#include <cstdio>
#include <ctime>
#include <random>
#include <string>
#include <vector>

namespace {

using namespace rastile;

constexpr int cell_side = 16;
constexpr int box_side = 12;
constexpr int warm_up_steps = 60;
constexpr Size platform_size{48, 8};
constexpr int steps_between_reversals = 64;

struct Mover {
    Vec2 corner;
    Vec2 velocity;  ///< Pixels a step.
};

struct Workload {
    int side = 0;
    std::vector<Tile> tiles;
    std::vector<Mover> movers;
    std::vector<Mover> platforms;

    Workload(int bodies, int platform_count, int arena, int map)
        : side(map), tiles(std::size_t{1} * map * map) {
        std::mt19937 random(1);
        const auto draw = [&](int x, int y) {
            const bool is_rim = x == 0 || y == 0 || x == arena - 1 || y == arena - 1;
            tiles[y * side + x] = is_rim || random() % 4 == 0 ? 1 : no_tile;
        };
        // The arena comes first, so that it is the same in a map of any size.
        for (int cell = 0; cell < arena * arena; ++cell) draw(cell % arena, cell / arena);
        const auto speed = [&] { return (static_cast<int>(random() % 1025) - 512) / 256.0; };
        while (std::ssize(movers) < bodies) {
            const Point cell{static_cast<int>(random() % arena),
                             static_cast<int>(random() % arena)};
            if (is_solid(cell.x, cell.y)) continue;
            movers.push_back({to_vec2(cell * cell_side + Point{2, 2}), {speed(), speed()}});
        }
        for (int i = 0; i < platform_count; ++i) {
            const auto pixel = [&] { return 1.0 * cell_side * static_cast<int>(random() % arena); };
            platforms.push_back({{pixel(), pixel()}, i % 2 == 0 ? Vec2{1, 0} : Vec2{0, 1}});
        }
        for (int y = 0; y < side; ++y) {
            for (int x = y < arena ? arena : 0; x < side; ++x) draw(x, y);
        }
    }

    [[nodiscard]] bool is_solid(int x, int y) const { return tiles[y * side + x] != no_tile; }
};

struct Begun {
    double walls = 0;
    double pairs = 0;
};

class RastileRun {
public:
    explicit RastileRun(const Workload& workload) {
        const auto image = std::make_shared<const Image>(Size{cell_side, cell_side});
        const auto sheet = std::make_shared<const Sheet>(image, SheetGrid{image->size()});
        world_.add(
            scene_.place(Tilemap::from_grid(sheet, {workload.side, workload.side}, workload.tiles)),
            TilePolicies::all(Response::solid));
        for (const Mover& mover : workload.movers) {
            const ActorId actor = scene_.add(Actor{.position = mover.corner});
            world_.add(actor, {.box = {0, 0, box_side, box_side}});
            world_.set_velocity(actor, mover.velocity);
        }
        for (const Mover& platform : workload.platforms) {
            const ActorId actor = scene_.add(Actor{.position = platform.corner});
            world_.add(actor, {.box = Rect::at({}, platform_size),
                               .response = Response::solid,
                               .movement = {.unstoppable = true}});
            world_.set_velocity(actor, platform.velocity);
            platforms_.push_back(actor);
        }
    }

    void reverse_platforms() {
        for (const ActorId actor : platforms_) {
            world_.set_velocity(actor, world_.velocity(actor) * -1);
        }
    }

    void step() {
        world_.step();
        for (const TileContact& contact : world_.tile_contacts()) {
            if (contact.phase != Phase::enter) continue;
            ++begun.walls;
            Vec2 velocity = world_.velocity(contact.actor);
            if (velocity.x * contact.normal.x < 0) velocity.x = -velocity.x;
            if (velocity.y * contact.normal.y < 0) velocity.y = -velocity.y;
            world_.set_velocity(contact.actor, velocity);
        }
        for (const Contact& contact : world_.contacts()) {
            if (contact.phase == Phase::enter) ++begun.pairs;
        }
    }

    Begun begun;

private:
    Scene scene_;
    CollisionWorld world_{scene_};
    std::vector<ActorId> platforms_;
};

/// A cell is a metre, which is the scale that Box2D is tuned for.
class Box2dRun final : private b2ContactListener {
public:
    explicit Box2dRun(const Workload& workload) {
        world_.SetContinuousPhysics(false);
        world_.SetContactListener(this);
        const b2BodyDef fixed;
        b2Body* const ground = world_.CreateBody(&fixed);
        for (int y = 0; y < workload.side; ++y) {
            for (int x = 0; x < workload.side; ++x) {
                const int first = x;
                while (x < workload.side && workload.is_solid(x, y)) ++x;
                if (x == first) continue;
                add_box(*ground, metres({(x - first) * 8.0, 8}),
                        metres({(x + first) * 8.0, y * 16.0 + 8}));
            }
        }
        const Vec2 half{box_side / 2.0, box_side / 2.0};
        for (const Mover& mover : workload.movers) {
            b2BodyDef body;
            body.type = b2_dynamicBody;
            body.fixedRotation = true;
            body.position = metres(mover.corner + half);
            body.linearVelocity = metres(mover.velocity * 60);
            add_box(*world_.CreateBody(&body), metres(half), {0, 0});
        }
        const Vec2 platform_half{platform_size.width / 2.0, platform_size.height / 2.0};
        for (const Mover& platform : workload.platforms) {
            b2BodyDef body;
            body.type = b2_kinematicBody;
            body.position = metres(platform.corner + platform_half);
            body.linearVelocity = metres(platform.velocity * 60);
            platforms_.push_back(world_.CreateBody(&body));
            add_box(*platforms_.back(), metres(platform_half), {0, 0});
        }
    }

    void reverse_platforms() {
        for (b2Body* body : platforms_) body->SetLinearVelocity(-body->GetLinearVelocity());
    }

    void step() { world_.Step(1.0F / 60, 6, 2); }

    Begun begun;

private:
    static b2Vec2 metres(Vec2 pixels) {
        return {static_cast<float>(pixels.x / cell_side), static_cast<float>(pixels.y / cell_side)};
    }

    static void add_box(b2Body& body, b2Vec2 half, b2Vec2 centre) {
        b2PolygonShape shape;
        shape.SetAsBox(half.x, half.y, centre, 0);
        b2FixtureDef fixture;
        fixture.shape = &shape;
        fixture.density = 1;
        fixture.friction = 0;
        fixture.restitution = 1;
        fixture.restitutionThreshold = 0;
        body.CreateFixture(&fixture);
    }

    static bool is_pair(b2Contact& contact) {
        return contact.GetFixtureA()->GetBody()->GetType() ==
               contact.GetFixtureB()->GetBody()->GetType();
    }

    void BeginContact(b2Contact* contact) override {
        ++(is_pair(*contact) ? begun.pairs : begun.walls);
    }

    void PreSolve(b2Contact* contact, const b2Manifold* /*before*/) override {
        if (is_pair(*contact)) contact->SetEnabled(false);
    }

    b2World world_{{0, 0}};
    std::vector<b2Body*> platforms_;
};

template <class Run>
void time_steps(const Workload& workload, int steps) {
    Run run(workload);
    for (int step = 0; step < warm_up_steps; ++step) run.step();
    run.begun = {};
    std::vector<double> times;
    for (int step = 0; step < steps; ++step) {
        if (step % steps_between_reversals == 0) run.reverse_platforms();
        const auto start = std::clock();
        run.step();
        times.push_back(static_cast<double>(std::clock() - start) * 1e6 / CLOCKS_PER_SEC);
    }
    std::ranges::sort(times);
    std::printf("%.1f %.1f %.1f\n", times[times.size() / 2], run.begun.walls / steps,
                run.begun.pairs / steps);
}

}  // namespace

int main(int argc, char** argv) try {
    if (argc != 6 && argc != 7) {
        std::fputs("usage: collision_steps rastile|box2d BODIES ARENA MAP STEPS [PLATFORMS]\n",
                   stderr);
        return 2;
    }
    const int arena = std::max(std::stoi(argv[3]), 8);
    const int platforms = argc == 7 ? std::stoi(argv[6]) : 0;
    const Workload workload(std::stoi(argv[2]), platforms, arena,
                            std::max(std::stoi(argv[4]), arena));
    const int steps = std::max(std::stoi(argv[5]), 1);
    if (std::string(argv[1]) == "box2d") {
        time_steps<Box2dRun>(workload, steps);
    } else {
        time_steps<RastileRun>(workload, steps);
    }
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
}
