#include <rastile/runtime/pick.hpp>

#include "allocation_counter.hpp"
#include "easel.hpp"

using namespace rastile;
using namespace rastile::test;

namespace {

/// The pixels that are not black, row by row.
std::vector<Point> lit_pixels(Easel& easel, std::int64_t time_ms) {
    easel.scene.set_time_ms(time_ms);
    easel.draw();
    std::vector<Point> lit;
    for (int y = 0; y < easel.frame.height(); ++y) {
        for (int x = 0; x < easel.frame.width(); ++x) {
            if (easel.frame.at(x, y) != 0xFF000000) lit.push_back({x, y});
        }
    }
    return lit;
}

Emitter fountain() {
    return {.position = {50, 60},
            .area = {10, 4},
            .rate = 333.3,
            .life_ms = {200, 900},
            .speed = {20, 90},
            .angle = {240, 300},
            .gravity = {0, 120},
            .colors = {white, Color::rgb(0xFF4000, 0)},
            .scales = {1, 3},
            .capacity = 150};
}

}  // namespace

TEST_CASE("a particle moves by its speed, gravity and drag, and dies on time") {
    Easel easel({100, 100});
    const EmitterId id = easel.scene.add(Emitter{.position = {10, 10},
                                                 .life_ms = {2000, 2000},
                                                 .speed = {40, 40},
                                                 .angle = {0, 0},
                                                 .gravity = {0, 20},
                                                 .drag = 1});
    easel.scene.emit(id, 1);
    // x = 10 + 40 t - 10 t^2, and y = 10 + 10 t^2.
    CHECK(lit_pixels(easel, 0) == std::vector<Point>{{10, 10}});
    CHECK(lit_pixels(easel, 1000) == std::vector<Point>{{40, 20}});
    CHECK(lit_pixels(easel, 1999) == std::vector<Point>{{50, 50}});
    CHECK(lit_pixels(easel, 2000).empty());
    easel.scene.set_time_ms(2100);
    CHECK(easel.draw().pixels_written == 0);
}

TEST_CASE("a steady emitter spaces its particles evenly, and leaves them where they were born") {
    Easel easel({100, 20});
    const EmitterId id =
        easel.scene.add(Emitter{.position = {0, 5}, .rate = 4, .speed = {40, 40}, .angle = {0, 0}});
    CHECK(lit_pixels(easel, 500) == std::vector<Point>{{0, 5}, {10, 5}});
    easel.scene.edit(id).position.y = 9;
    CHECK(lit_pixels(easel, 1100) == std::vector<Point>{{24, 5}, {34, 5}, {4, 9}, {14, 9}});
    easel.scene.edit(id).capacity = 2;
    CHECK(lit_pixels(easel, 2000) == std::vector<Point>{{0, 9}, {10, 9}});
    // Setting the clock back starts it again.
    CHECK(lit_pixels(easel, 100).empty());
    CHECK(lit_pixels(easel, 350) == std::vector<Point>{{0, 9}});
}

TEST_CASE("a particle's colour, scale and animation follow its age") {
    Easel easel({20, 20});
    const EmitterId id =
        easel.scene.add(Emitter{.position = {10, 10},
                                .colors = {Color::rgb(0xFF0000), Color::rgb(0x0000FF)},
                                .scales = {1, 3}});
    easel.scene.emit(id, 1);
    CHECK(lit_pixels(easel, 0).size() == 1);
    CHECK(easel.frame.at(10, 10) == 0xFFFF0000);
    CHECK(lit_pixels(easel, 999).size() == 9);
    CHECK(easel.frame.at(9, 11) == 0xFF0000FF);

    easel.scene.edit(id) = {
        .animation = std::make_shared<const Animation>(Animation{
            {solid_sprite({1, 1}, 0xFF00FF00), 30}, {solid_sprite({1, 1}, 0xFFFFFF00), 10}})};
    easel.scene.emit(id, 1, Vec2{3, 4});
    CHECK(lit_pixels(easel, 999 + 740) == std::vector<Point>{{3, 4}});
    CHECK(easel.frame.at(3, 4) == 0xFF00FF00);
    CHECK(lit_pixels(easel, 999 + 760) == std::vector<Point>{{3, 4}});
    CHECK(easel.frame.at(3, 4) == 0xFFFFFF00);
}

TEST_CASE("particles depend on the seed, and not on how often they are drawn") {
    const auto picture = [](std::uint64_t seed, int drawn_every) {
        Easel easel({100, 100});
        Emitter emitter = fountain();
        emitter.seed = seed;
        const EmitterId id = easel.scene.add(emitter);
        for (int tick = 1; tick <= 120; ++tick) {
            easel.scene.set_time_ms(tick * 50 / 3);
            if (tick == 100) easel.scene.edit(id).position.x += 20;
            if (tick == 110) easel.scene.emit(id, 20, Vec2{20, 80});
            if (tick % drawn_every == 0) easel.renderer.draw(easel.scene, easel.frame);
        }
        return easel.frame;
    };
    CHECK(picture(1, 1) == picture(1, 120));
    CHECK(picture(1, 1) == picture(1, 8));
    CHECK(picture(1, 1) != picture(2, 1));
}

TEST_CASE("particles repaint only where they are, and a steady tick does not allocate") {
    Scene scene;
    Renderer renderer({.threads = 1});
    scene.add(fountain());
    const EmitterId sparks = scene.add(Emitter{.life_ms = {300, 300}, .speed = {0, 30}});
    renderer.draw(scene, Size{960, 540});
    for (int tick = 1; tick < 90; ++tick) {
        CAPTURE(tick);
        FrameStats stats;
        const auto allocations = allocations_in([&] {
            scene.set_time_ms(tick * 50 / 3);
            scene.emit(sparks, 20, tick % 2 == 0 ? Vec2{900, 20} : Vec2{30, 500});
            stats = renderer.draw(scene, Size{960, 540});
        });
        // The renderer's lists grow when the first sparks appear at each place.
        if (tick > 2) CHECK(allocations == 0);
        CHECK(stats.pixels_written < 960 * 540 / 20);
    }
}

TEST_CASE("an emitter out of view is in full flow when the camera arrives") {
    Easel watched({100, 100});
    Easel unseen({100, 100});
    watched.scene.add(fountain());
    unseen.scene.add(fountain());
    const CameraId camera = unseen.scene.add(Camera{.position = {9000, 0}});
    unseen.draw();
    for (int time_ms = 100; time_ms <= 3000; time_ms += 100) {
        watched.scene.set_time_ms(time_ms);
        unseen.scene.set_time_ms(time_ms);
        watched.draw();
        CHECK(unseen.draw().pixels_written == 0);
    }
    unseen.scene.edit(camera).position = {};
    unseen.draw();
    CHECK(unseen.frame == watched.frame);
    CHECK(lit_pixels(unseen, 3000).size() > 100);
}

TEST_CASE("an emitter can be picked, and its bad values are refused") {
    Easel easel({20, 20});
    const EmitterId id = easel.scene.add(Emitter{.position = {5, 5}, .name = "sparks"});
    easel.scene.emit(id, 3);
    std::vector<EmitterId> picked;
    pick(easel.scene, {20, 20}, {5, 5, 1, 1},
         [&](const Picked& one) { picked.push_back(one.emitter); });
    CHECK(picked == std::vector{id});

    for (const Emitter& bad :
         {Emitter{.rate = -1}, Emitter{.life_ms = {0, 5}}, Emitter{.speed = {0, NAN}},
          Emitter{.capacity = 0},
          Emitter{.sprite = solid_sprite({99, 9}, 0xFFFFFFFF), .scales = {3}}}) {
        easel.scene.edit(id) = bad;
        easel.scene.emit(id, 1);
        CHECK(error_code([&] { return easel.draw(); }) == "bad-argument");
    }
    easel.scene.remove(id);
    CHECK(error_code([&] { easel.scene.emit(id, 1); }) == "stale-id");
}
