// What a frame may cost, as docs/counters.md promises it.

#include "allocation_counter.hpp"
#include "easel.hpp"

using namespace rastile;
using namespace rastile::test;

namespace {

constexpr int visible_cells = 20 * 10;
constexpr Tile animated_tile = 4;

std::shared_ptr<const Sheet> counted_sheet(std::uint64_t seed) {
    Random random(seed);
    return std::make_shared<const Sheet>(
        std::make_shared<const Image>(random_image(random, {80, 16}, Alphas::opaque)),
        SheetGrid{{16, 16}}, SheetOptions{.animations = {{3, {{3, 100}, {4, 100}}}}});
}

/// A camera that sees 20 x 10 cells, from cell (10, 10), of a large map. One frame is drawn.
struct CountedEasel : Easel {
    std::shared_ptr<Tilemap> map = std::make_shared<Tilemap>(
        Tilemap::from_grid(counted_sheet(1), {300, 300}, std::vector<Tile>(90'000, 1)));
    PlacementId placement = scene.place(map);
    CameraId camera = scene.add(Camera{.position = {160, 160}});
    FrameStats first = draw();

    CountedEasel() : Easel({320, 160}) {}

    std::int64_t visits_after_moving_to(Vec2 position) {
        scene.edit(camera).position = position;
        return draw().cell_visits.total();
    }
};

}  // namespace

TEST_CASE_METHOD(CountedEasel,
                 "the first frame visits the visible cells, and a still one nothing") {
    CHECK(first.cell_visits.first_frame == visible_cells);
    CHECK(first.cell_visits.total() == visible_cells);
    for (const Rect viewport : {Rect{0, 0, 64, 32}, Rect{200, 100, 99, 50}}) {
        const FrameStats still = draw();
        CHECK(still.cell_visits.total() == 0);
        CHECK(still.pixels_written == 0);
        CHECK(renderer.repainted().empty());
        scene.add(Camera{.viewport = viewport, .zoom = 2});
        draw();
    }
    CHECK(draw().pixels_written == 0);
}

TEST_CASE_METHOD(CountedEasel, "storing the values that were there costs no drawing") {
    const ActorId actor =
        scene.add(Actor{.sprite = solid_sprite({16, 16}, 0xFFFF0000), .position = {200, 200}});
    draw();
    scene.edit(actor).position = {200.75, 200};
    scene.edit(placement).z = 0;
    scene.edit(camera).position = {160.5, 160};
    scene.set_background(black);
    CHECK(draw().pixels_written == 0);
}

TEST_CASE_METHOD(CountedEasel, "a moving actor visits no cell, and repaints only near itself") {
    scene.place(map, {.z = 2, .paint = {.opacity = 100}});
    const ActorId actor = scene.add(Actor{.sprite = solid_sprite({16, 16}, 0x80800000), .z = 1});
    draw();
    for (int step = 0; step < 40; ++step) {
        scene.move(actor, {170.0 + 7 * step, 170.0 + 3 * step});
        const FrameStats stats = draw();
        CHECK(stats.cell_visits.total() == 0);
        CHECK(stats.pixels_written > 0);
        CHECK(stats.pixels_written < 8000);
    }
}

TEST_CASE_METHOD(CountedEasel, "setting a visible cell visits that cell") {
    map->set({12, 12}, 2);
    map->set({12, 12}, 3);
    const FrameStats stats = draw();
    CHECK(stats.cell_visits.edit == 1);
    CHECK(stats.cell_visits.total() == 1);
    CHECK(stats.pixels_written == 256);
}

TEST_CASE_METHOD(CountedEasel, "a cell set as the camera is replaced by its twin is drawn") {
    scene.remove(camera);
    scene.add(Camera{.position = {160, 160}});
    map->set({12, 12}, 2);
    draw();
    CHECK(frame.at(32, 32) == map->sheets().front().sheet->sprite(1).view().at(0, 0));
}

TEST_CASE_METHOD(CountedEasel, "a cell set out of view, or to the tile it had, costs nothing") {
    map->set({30, 12}, 2);
    map->set({12, 12}, 1);
    const FrameStats stats = draw();
    CHECK(stats.cell_visits.total() == 0);
    CHECK(stats.pixels_written == 0);
    CHECK(visits_after_moving_to({176, 160}) == 10);
    CHECK(frame.at(304, 32) == map->sheets().front().sheet->sprite(1).view().at(0, 0));
}

TEST_CASE_METHOD(CountedEasel, "a fill visits at most the visible cells that it covers") {
    map->fill({0, 0, 13, 300}, 2);
    CHECK(draw().cell_visits.total() == 3 * 10);
    map->fill(map->bounds(), 3);
    CHECK(draw().cell_visits.total() == visible_cells);
}

TEST_CASE_METHOD(CountedEasel, "set_sheet and resize visit at most that layer's visible cells") {
    scene.place(Tilemap(*map), {.z = -1});
    draw();
    map->set_sheet(counted_sheet(2));
    CHECK(draw().cell_visits.total() <= visible_cells);
    map->resize({15, 300});
    CHECK(draw().cell_visits.total() <= 5 * 10);
    map->resize({4000, 4000});
    CHECK(draw().cell_visits.total() <= visible_cells);
}

TEST_CASE_METHOD(CountedEasel,
                 "scrolling visits the cells that enter, and a jump the visible ones") {
    CHECK(visits_after_moving_to({161, 160}) == 10);
    CHECK(visits_after_moving_to({175, 160}) == 0);
    CHECK(visits_after_moving_to({176, 160}) == 0);
    // The column that left was dropped, so it enters anew.
    CHECK(visits_after_moving_to({175, 160}) == 10);
    CHECK(visits_after_moving_to({175, 161}) == 21);
    CHECK(visits_after_moving_to({3200, 3200}) == visible_cells);
    CHECK(visits_after_moving_to({-5000, 0}) == 0);
}

TEST_CASE_METHOD(CountedEasel, "an animation visits its visible cells, when its frame turns") {
    map->fill({28, 12, 50, 1}, animated_tile);
    draw();
    scene.set_time_ms(100);
    CHECK(draw().pixels_written == 0);
    scene.set_time_ms(101);
    const FrameStats turned = draw();
    CHECK(turned.cell_visits.animation == 2);
    CHECK(turned.cell_visits.total() == 2);
    CHECK(turned.pixels_written == 2 * 256);
}

TEST_CASE_METHOD(CountedEasel, "something with nothing to draw issues no draw op") {
    scene.add(Actor{.position = {200, 200}});
    scene.add(Actor{.sprite = solid_sprite({8, 8}, 0), .position = {200, 200}});
    scene.add(Actor{.sprite = solid_sprite({8, 8}, 0xFFFFFFFF),
                    .position = {200, 200},
                    .paint = {.opacity = 0}});
    scene.add(Text{.value = "  "});
    scene.add(Shape{});
    CHECK(draw().draw_ops == 0);
    scene.place(Tilemap::from_grid(counted_sheet(1), {40, 40}, std::vector<Tile>(1600, no_tile)));
    draw();
    renderer.invalidate();
    CHECK(draw().draw_ops == first.draw_ops);
}

TEST_CASE_METHOD(CountedEasel, "a text is laid out again only when its layout's inputs differ") {
    scene.add(Camera{.viewport = {0, 80, 320, 80}});
    const TextId id = scene.add(Text{.value = "Score 10", .position = {4, 70}, .shadow = Shadow{}});
    const auto layouts_after = [&](const auto& change) {
        change(scene.edit(id));
        return draw().text_layouts;
    };
    CHECK(draw().text_layouts == 1);
    CHECK(layouts_after([](Text& text) {
              text.value = std::string("Score ") + "10";
              text.style.font = std::make_shared<const Font>(*builtin_font());
              text.color = {255, 0, 0};
              text.opacity = 99;
              text.position = {30, 60};
              text.rotation = 20;
              text.flip = Flip::horizontal;
              text.shadow = Shadow{{2, 2}};
          }) == 0);
    CHECK(layouts_after([](Text& text) { text.value = "Score 11"; }) == 1);
    CHECK(layouts_after([](Text& text) { text.style.size = 2; }) == 1);
    CHECK(layouts_after([](Text& text) { text.style.letter_spacing = 1; }) == 1);
    CHECK(layouts_after([](Text& text) { text.style.line_height = 30; }) == 1);
    CHECK(layouts_after([](Text& text) { text.style.align = Align::end; }) == 1);
    CHECK(layouts_after([](Text& text) { text.style.box = {60, 0}; }) == 1);
}

TEST_CASE("a steady frame allocates nothing") {
    Easel easel({1280, 720}, {.threads = GENERATE(1, 2)});
    Random random(3);
    std::vector<Tile> tiles(90'000);
    for (Tile& tile : tiles)
        tile = make_tile(random.between(1, 5), static_cast<Flip>(random.between(0, 7)));
    const auto map =
        std::make_shared<Tilemap>(Tilemap::from_grid(counted_sheet(1), {300, 300}, tiles));
    Scene& scene = easel.scene;
    scene.place(map);
    scene.place(map, {.z = 2, .paint = {.opacity = 30}, .parallax = {{0.5, 0.5}}});
    const CameraId camera = scene.add(Camera{});
    const TextId text = scene.add(Text{.value = "000", .z = 9});
    const Sprite sprite = solid_sprite({16, 40}, 0xFF00FF00);
    std::vector<ActorId> actors(300);
    for (ActorId& actor : actors) actor = scene.add(Actor{.sprite = sprite, .z = 1, .feet = 40});

    const auto play = [&](int first, int end) {
        for (int frame = first; frame < end; ++frame) {
            scene.set_time_ms(std::int64_t{frame} * 17);
            if (frame % 9 < 6)
                scene.edit(camera).position = to_vec2({frame * 7 + frame / 30 * 900, frame * 3});
            const std::size_t moving = frame % 2 == 0 ? actors.size() : 5;
            for (const ActorId actor : std::span(actors).first(moving)) {
                scene.move(actor, to_vec2({random.between(0, 2000), random.between(0, 900)}));
            }
            scene.edit(text).value[2] = static_cast<char>('0' + frame % 10);
            map->set({frame, frame}, tiles[frame]);
            easel.renderer.draw(scene, easel.frame);
        }
    };
    play(0, 10);
    CHECK(allocations_in([&] { play(10, 70); }) == 0);
    CHECK(allocations_in([&] { scene.add(Text{.value = std::string(99, 'x')}); }) > 0);
}
