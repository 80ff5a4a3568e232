

#include "allocation_counter.hpp"
#include "easel.hpp"

using namespace rastile;
using namespace rastile::test;

namespace {

/// A camera over random ground, drawn into the renderer's own buffer.
struct ScrollingEasel : Easel {
    Random random{7};
    std::shared_ptr<const Sheet> sheet = std::make_shared<const Sheet>(
        std::make_shared<const Image>(random_image(random, {64, 8}, Alphas::any)),
        SheetGrid{{8, 8}});
    CameraId camera = scene.add(Camera{});

    ScrollingEasel() : Easel({96, 64}) {}

    std::shared_ptr<Tilemap> make_map(Size cells,
                                      Orientation orientation = Orientation::orthogonal) {
        auto map = std::make_shared<Tilemap>(
            std::vector<SheetSlot>{{sheet}}, Rect::at({}, cells),
            Projection{.cell = {8, 8}, .orientation = orientation, .isometric_rows = cells.height});
        std::vector<Tile> tiles(cells.area());
        for (Tile& tile : tiles) tile = random.between(0, 8);
        map->set(map->bounds(), tiles);
        return map;
    }

    FrameStats look_from(Point eye) {
        scene.edit(camera).position = to_vec2(eye);
        const FrameStats stats = renderer.draw(scene, frame.size());
        const std::string wrong = difference(renderer.frame(), fresh_frame());
        INFO("from " << eye << ": " << wrong);
        REQUIRE(wrong.empty());
        return stats;
    }

    [[nodiscard]] std::int64_t painted_area() const {
        std::int64_t area = 0;
        for (const Rect part : renderer.changes().painted) area += part.area();
        return area;
    }
};

}  // namespace

TEST_CASE_METHOD(ScrollingEasel,
                 "a scroll paints only what enters, in any direction and far past the slack") {
    const Point step =
        GENERATE(Point{3, 0}, Point{-2, 0}, Point{0, 5}, Point{0, -7}, Point{4, -3}, Point{-5, 6});
    scene.place(make_map({100, 100}, GENERATE(Orientation::orthogonal, Orientation::isometric)));
    scene.set_background(Color::rgb(0x336699, 100));
    look_from({350, 350});
    const int entering = 96 * 64 - (96 - std::abs(step.x)) * (64 - std::abs(step.y));
    int copies = 0;
    for (int count = 1; count <= 24; ++count) {
        const Pixel* const before = renderer.frame().pixels;
        look_from(Point{350, 350} + step * count);
        CHECK(renderer.changes().scroll == -step);
        CHECK(painted_area() >= entering);
        // Where a row meets a column, one tile of damage holds the box around both.
        CHECK(painted_area() <= entering + (step.x * step.y != 0 ? 32 * 64 : 0));
        CHECK(renderer.repainted().front() == frame.bounds());
        copies += renderer.frame().pixels - before != step.y * 96 + step.x ? 1 : 0;
    }
    // Half a frame of slack lies on each side.
    CHECK(copies <= 24 * std::abs(step.y) / 28 + 1);
}

TEST_CASE_METHOD(ScrollingEasel, "a HUD and an inset view cost their own area in a scroll") {
    scene.place(make_map({40, 40}));
    scene.add(Actor{
        .sprite = solid_sprite({6, 4}, 0x80800000), .position = {40, 2}, .space = Space::screen});
    scene.add(Camera{.viewport = {70, 44, 12, 10}, .zoom = 0.125});
    scene.edit(camera).zoom = GENERATE(1, 2);
    look_from({50, 50});
    look_from({51, 50});
    CHECK(renderer.changes().scroll.x < 0);
    CHECK(painted_area() < 96 * 64 / 3);
}

TEST_CASE_METHOD(ScrollingEasel, "each half of a split screen keeps its own pixels") {
    scene.place(make_map({40, 40}));
    scene.edit(camera).viewport = {0, 0, 48, 64};
    const CameraId right = scene.add(Camera{.viewport = {48, 0, 48, 64}});
    look_from({50, 50});
    scene.edit(right).position = {0, 2};
    const FrameStats stats = look_from({51, 50});
    CHECK(stats.draw_ops < 40);
    CHECK(renderer.changes().scroll == Point{});
    CHECK(painted_area() == 96 * 64);
}

TEST_CASE("a new buffer is painted whole, though it has the last one's address") {
    Easel easel({50, 40});
    easel.scene.set_background(GENERATE(black, transparent));
    easel.scene.add(Actor{.sprite = solid_sprite({1, 1}, 0xFFFFFFFF), .position = {23, 9}});
    const Image expected = easel.fresh_frame();
    std::vector<Pixel> memory(expected.size().area());
    for (const Pixel fill : {0U, 0U, premultiply(black), premultiply(black), 0xFFFFFFFFU}) {
        std::ranges::fill(memory, fill);
        const ImageView buffer{memory.data(), expected.size(), expected.width()};
        easel.renderer.draw(easel.scene, buffer);
        CHECK(Image(buffer) == expected);
        CHECK(easel.renderer.draw(easel.scene, buffer).pixels_written == 0);
    }
    for (int count = 0; count < 5; ++count) {
        Image nearly_right = expected;
        nearly_right.at(7, 31) = 0xFF123456;
        easel.renderer.draw(easel.scene, nearly_right);
        CHECK(nearly_right == expected);
    }
}

TEST_CASE_METHOD(ScrollingEasel,
                 "what was far from the camera is up to date when it comes into view") {
    const auto room = make_map({6, 6});
    const auto growing =
        std::make_shared<Tilemap>(Tilemap::infinite({{sheet}}, Projection{.cell = {8, 8}}));
    growing->set({900, 0}, 1);
    scene.place(room, {.position = {3000, 0}, .paint = {.tint = Color::rgb(0x8090FF)}});
    scene.place(growing);
    scene.place(room, {.position = {1500, 20}, .parallax = {{0.5, 1}, {-40, 0}}});
    const Animation blink{{solid_sprite({2, 2}, 0xFFFF0000), 50},
                          {solid_sprite({900, 9}, 0xFF00FF00), 50}};
    scene.add(Actor{.position = {2200, 30}, .animation = std::make_shared<const Animation>(blink)});
    const ActorId walker = scene.add(Actor{.sprite = blink[0].sprite, .position = {-9000, 0}});
    look_from({0, 0});

    room->set({1, 1}, no_tile);
    CHECK(look_from({0, 0}).pixels_written == 0);
    growing->set({2, 2}, 3);
    scene.move(walker, {-5000, 0});
    look_from({0, 0});
    scene.move(walker, {5, 5});
    look_from({0, 0});
    for (int x = 2800; x < 3100; x += 37) {
        scene.set_time_ms(x);
        look_from({x, 0});
    }
}

TEST_CASE_METHOD(ScrollingEasel, "scrolling through rooms of actors allocates nothing") {
    for (int room = 0; room < 40; ++room) {
        scene.place(make_map({12, 8}), {.position = {96 * room, 0}, .paint = {.opacity = 200}});
        for (int count = 0; count < room; ++count) {
            scene.add(Actor{.sprite = Sprite(random_image(random, {5, 5}, Alphas::cutout)),
                            .position = to_vec2({96 * room + count, count})});
        }
    }
    look_from({0, 0});
    look_from({1, 0});
    CHECK(allocations_in([&] {
              for (int x = 0; x < 96 * 40; x += 11) {
                  scene.edit(camera).position.x = x;
                  renderer.draw(scene, frame.size());
              }
          }) == 0);
    look_from({96 * 30, 0});
}

TEST_CASE_METHOD(ScrollingEasel,
                 "pictures stay right, and nothing is allocated, as the cache is emptied") {
    scene.place(make_map({12, 8}), {.paint = {.tint = Color::rgb(0xC08040)}});
    scene.add(Text{
        .value = "kept", .color = Color::rgb(0xFFCC00), .style = {.size = 2}, .shadow = Shadow{}});
    const Sprite large(random_image(random, {256, 256}, Alphas::any));
    // One of them churns through the cache's 16 MiB, and 70 do not fit in it.
    std::vector<ActorId> fading(GENERATE(1, 70));
    for (ActorId& id : fading) id = scene.add(Actor{.sprite = large, .position = {90, 60}});
    look_from({0, 0});
    for (int frame_number = 0; frame_number < 80 / std::ssize(fading) + 1; ++frame_number) {
        for (const ActorId id : fading) scene.edit(id).paint.tint = Color::rgb(random.next());
        const auto allocations = allocations_in([&] { renderer.draw(scene, frame.size()); });
        CHECK((allocations == 0 || frame_number == 0));
        CHECK(look_from({0, 0}).pixels_written == 0);
    }
}

TEST_CASE_METHOD(ScrollingEasel, "a sprite that is cut afresh is not prepared again") {
    const auto image =
        std::make_shared<const Image>(random_image(random, {64, 32}, Alphas::opaque));
    const ActorId actor = scene.add(Actor{});
    const auto show = [&](int x) {
        scene.edit(actor).sprite = Sprite(image, {x, 0, 32, 32});
        return look_from({0, 0}).pixels_written;
    };
    show(0);
    const std::int64_t first = show(32);
    show(0);
    CHECK(show(32) == first - 32 * 32);
}

TEST_CASE_METHOD(ScrollingEasel, "zooming far out costs the frame's pixels") {
    const Image pattern = random_image(random, {3, 5}, Alphas::opaque);
    const ActorId backdrop =
        scene.add(Actor{.sprite = Sprite(pattern), .repeat_x = true, .repeat_y = true});
    scene.edit(camera).zoom = 1.0 / 256;
    CHECK(look_from({7, -4}).draw_ops < 10);
    for (int y = 0; y < frame.height(); ++y) {
        for (int x = 0; x < frame.width(); ++x)
            REQUIRE(renderer.frame().at(x, y) ==
                    pattern.at((7 + 256 * x + 128) % 3, (256 * y + 124) % 5));
    }
    scene.remove(backdrop);
    scene.place(make_map({300, 200}, GENERATE(Orientation::orthogonal, Orientation::isometric)));
    scene.edit(camera).zoom = 1.0 / 32;
    CHECK(look_from({0, 0}).draw_ops < 4 * frame.height());
}
