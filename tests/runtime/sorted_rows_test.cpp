#include "allocation_counter.hpp"
#include "easel.hpp"

using namespace rastile;
using namespace rastile::test;

namespace {

constexpr Size post_size{8, 40};

/// Posts, each of its own colour, that stand on about a third of the cells.
Tilemap make_posts(Random& random, const Projection& projection, Size cells) {
    std::map<std::uint32_t, TileParts> tiles;
    for (std::uint32_t index = 0; index < 9; ++index)
        tiles[index] = {{solid_sprite(post_size, 0xFF000000 | random.next())}};
    Tilemap map({{std::make_shared<const Sheet>(tiles)}}, Rect::at({}, cells), projection);
    for (int y = 0; y < cells.height; ++y) {
        for (int x = 0; x < cells.width; ++x)
            map.set({x, y}, random.one_in(3) ? random.between(1, 9) : no_tile);
    }
    return map;
}

/// Each tile as an actor that stands where it does, with the feet that its row has.
void add_posts_as_actors(Scene& scene, const Tilemap& map, int feet) {
    const Size cells = map.bounds().size();
    for (int y = 0; y < cells.height; ++y) {
        for (int x = 0; x < cells.width; ++x) {
            if (map.get({x, y}) == no_tile) continue;
            const Rect box = map.projection().cell_box({x, y});
            const Point corner{box.x, box.bottom() - post_size.height};
            scene.add(Actor{.sprite = map.sheets()[0].sheet->sprite(map.get({x, y}) - 1),
                            .position = to_vec2(corner),
                            .feet = box.y + box.height / 2 + feet - corner.y});
        }
    }
}

}  // namespace

TEST_CASE("a y-sorted layer looks as its tiles would as actors, in every projection") {
    const Projection projections[] = {
        {.cell = {16, 16}},
        {.cell = {16, 16}, .order = RenderOrder::left_up},
        {.cell = {32, 16}, .orientation = Orientation::isometric, .isometric_rows = 12},
        {.cell = {30, 15}, .orientation = Orientation::isometric, .isometric_rows = 12},
        {.cell = {32, 16}, .orientation = Orientation::staggered},
        {.cell = {32, 16}, .orientation = Orientation::staggered, .stagger_axis = StaggerAxis::x},
        {.cell = {20, 24}, .orientation = Orientation::hexagonal, .hex_side = 12},
        {.cell = {16, 12}, .orientation = Orientation::oblique, .skew = {3, 4}},
    };
    Random random(1);
    for (const Projection& projection : projections) {
        Easel layers({200, 150});
        Easel actors({200, 150});
        for (const int feet : {0, 3}) {
            const Tilemap posts = make_posts(random, projection, {12, 12});
            layers.scene.place(posts, {.feet = feet});
            add_posts_as_actors(actors.scene, posts, feet);
        }
        for (int count = 0; count < 60; ++count) {
            const Actor walker{
                .sprite = solid_sprite({14, 20}, 0xFF000000 | random.next()),
                .position = to_vec2({random.between(0, 200), random.between(0, 150)}),
                .feet = 20};
            layers.scene.add(walker);
            actors.scene.add(walker);
        }
        layers.draw();
        actors.draw();
        CAPTURE(&projection - projections);
        CHECK(difference(layers.frame, actors.frame).empty());
    }
}

TEST_CASE("sorting a layer's rows adds no cell visits, repainting or allocation") {
    const auto play = [](std::optional<int> feet) {
        Random random(2);
        Scene scene;
        Renderer renderer({.threads = 1});
        scene.place(
            make_posts(
                random,
                {.cell = {32, 16}, .orientation = Orientation::isometric, .isometric_rows = 99},
                {99, 99}),
            {.feet = feet});
        const ActorId hero = scene.add(
            Actor{.sprite = solid_sprite({8, 8}, 0xFFFFFFFF), .position = {1600, 60}, .feet = 8});
        const CameraId camera = scene.add(Camera{.position = {1450, -100}});
        std::vector<std::int64_t> work;
        for (int frame = 0; frame < 120; ++frame) {
            scene.move(hero, scene.position(hero) + Vec2{0, 1});
            if (frame % 4 != 0) scene.edit(camera).position += {1, 3};
            FrameStats stats;
            const auto allocations = allocations_in([&] {
                stats = renderer.draw(scene, Size{320, 180});
            });
            if (frame > 0) CHECK(allocations == 0);
            work.push_back(stats.cell_visits.total());
            if (frame % 4 != 0) continue;
            for (const Rect painted : renderer.repainted()) work.back() += painted.area() << 20;
        }
        return work;
    };
    CHECK(play(0) == play(std::nullopt));
}
