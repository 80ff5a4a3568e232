#include <rastile/runtime/pick.hpp>

#include <future>

#include "easel.hpp"

using namespace rastile;
using namespace rastile::test;

namespace {

constexpr Pixel red_pixel = 0xFFFF0000;
constexpr Pixel green_pixel = 0xFF00FF00;
constexpr Pixel blue_pixel = 0xFF0000FF;
constexpr Pixel black_pixel = 0xFF000000;

/// Tile 1 is red and tile 2 is green, each of 4 x 4 pixels.
std::shared_ptr<const Sheet> two_tile_sheet() {
    Image image({8, 4}, red_pixel);
    for (int y = 0; y < 4; ++y) std::fill_n(&image.at(4, y), 4, green_pixel);
    return std::make_shared<const Sheet>(std::make_shared<const Image>(image), SheetGrid{{4, 4}});
}

Actor square_actor(Pixel pixel, double z = 0) {
    return {.sprite = solid_sprite({4, 4}, pixel), .z = z};
}

}  // namespace

TEST_CASE("things are drawn by z and then by insertion, through removals and changes of z") {
    Easel easel({4, 4});
    Scene& scene = easel.scene;
    const auto front = [&] {
        easel.draw();
        return easel.frame.at(0, 0);
    };
    const ActorId early = scene.add(square_actor(0xFFFFFFFF));
    const PlacementId map = scene.place(Tilemap::from_rows(two_tile_sheet(), {{1}}));
    CHECK(front() == red_pixel);
    // The new actor takes the slot of the removed one, and not its place in the order.
    scene.remove(early);
    const ActorId late = scene.add(square_actor(blue_pixel));
    CHECK(front() == blue_pixel);
    scene.edit(map).z = 0.5;
    CHECK(front() == red_pixel);
    scene.edit(map).z = 0;
    CHECK(front() == blue_pixel);
    scene.edit(late).z = -1;
    CHECK(front() == red_pixel);
}

TEST_CASE("within one z, the actor whose feet are lowest is in front") {
    Easel easel({4, 8});
    const ActorId first = easel.scene.add(
        Actor{.sprite = solid_sprite({4, 4}, red_pixel), .position = {0, 2}, .feet = 4});
    easel.scene.add(
        Actor{.sprite = solid_sprite({4, 4}, green_pixel), .position = {0, 1}, .feet = 4});
    easel.draw();
    CHECK(easel.frame.at(0, 3) == red_pixel);
    easel.scene.move(first, {0, 0});
    easel.draw();
    CHECK(easel.frame.at(0, 3) == green_pixel);
}

TEST_CASE("a stale id fails, and never names anything again") {
    Scene scene;
    Scene other;
    const PlacementId gone = scene.place(Tilemap::from_rows(two_tile_sheet(), {{1}}));
    const PlacementId foreign = other.place(Tilemap::from_rows(two_tile_sheet(), {{1}}));
    CHECK(error_code([&] { return scene.get(foreign); }) == "stale-id");
    scene.remove(gone);
    const ActorId actor = scene.add(Actor{});
    CHECK_FALSE(scene.contains(gone));
    CHECK(error_code([&] { return scene.edit(gone); }) == "stale-id");
    CHECK(error_code([&] { scene.remove(gone); }) == "stale-id");
    scene.remove(actor);
    CHECK(error_code([&] { scene.move(actor, {}); }) == "stale-id");
    CHECK(error_code([&] { scene.move({}, {}); }) == "stale-id");
    CHECK(error_code([&] { return scene.position(actor); }) == "stale-id");
}

TEST_CASE("an actor has one position, however it is set and read") {
    Scene scene;
    const ActorId actor = scene.add(Actor{.position = {1, 2}});
    CHECK(scene.position(actor) == Vec2{1, 2});
    scene.move(actor, {3, 4});
    const Actor& kept = scene.get(actor);
    CHECK(kept.position == Vec2{3, 4});
    scene.move(actor, {5, 6});
    CHECK(kept.position == Vec2{5, 6});
    scene.edit(actor).position = {7, 8};
    CHECK(scene.position(actor) == Vec2{7, 8});
    scene.remove(actor);
    CHECK(scene.position(scene.add(Actor{.position = {9, 10}})) == Vec2{9, 10});
}

TEST_CASE("an image is freed as soon as its last user goes, and copied tiles outlive the scene") {
    TileGrid tiles;
    {
        Easel easel({8, 4});
        auto sheet = two_tile_sheet();
        const std::weak_ptr<const Image> image = sheet->sprite(0).image();
        const PlacementId first = easel.scene.place(Tilemap::from_rows(sheet, {{1, 2}}));
        const PlacementId second = easel.scene.place(Tilemap::from_rows(std::move(sheet), {{2}}));
        easel.draw();
        tiles = easel.scene.tilemap(first)->copy_tiles();
        easel.scene.remove(first);
        CHECK_FALSE(image.expired());
        easel.scene.tilemap(second)->set_sheet(two_tile_sheet());
        CHECK(image.expired());
        easel.draw();
    }
    CHECK(tiles.tiles == std::vector<Tile>{1, 2});
}

TEST_CASE("each camera has its own viewport and zoom") {
    Easel easel({16, 4});
    easel.scene.place(Tilemap::from_rows(two_tile_sheet(), {{1, 2}}));
    easel.scene.add(Camera{.position = {2, 0}, .viewport = {0, 0, 4, 4}});
    easel.scene.add(Camera{.position = {3, 0}, .viewport = {6, 0, 10, 4}, .zoom = 3});
    easel.draw();
    std::string row;
    for (int x = 0; x < 16; ++x) {
        const Pixel pixel = easel.frame.at(x, 0);
        row += pixel == red_pixel ? 'r' : pixel == green_pixel ? 'g' : '.';
    }
    CHECK(row == "rrgg..rrrggggggg");
    easel.scene.add(Camera{.zoom = 0});
    CHECK(error_code([&] { return easel.draw(); }) == "bad-argument");
}

TEST_CASE("tiles that reach across millions of rows are refused before the memory is taken") {
    const auto sheet = std::make_shared<const Sheet>(std::make_shared<const Image>(Size{1, 1}),
                                                     SheetGrid{{1, 1 << 24}});
    Easel easel({1, 1});
    easel.scene.place(std::make_shared<Tilemap>(Tilemap::infinite({{sheet}}, {{2, 2}})));
    CHECK(error_code([&] { return easel.renderer.draw(easel.scene, easel.frame); }) ==
          "limit-exceeded");
}

TEST_CASE("parallax is measured from the view's centre") {
    Easel easel({20, 4});
    easel.scene.place(Tilemap::from_rows(two_tile_sheet(), {{1}}), {.parallax = {{0.5, 1}}});
    easel.scene.add(Camera{.position = {3, 0}});
    easel.draw();
    // floor(0.5 * (3 + 10)) - 3 = 3.
    CHECK(easel.frame.at(2, 0) == black_pixel);
    CHECK(easel.frame.at(3, 0) == red_pixel);
}

TEST_CASE("a scene is drawn into any buffer, with any pitch") {
    Scene scene;
    scene.place(Tilemap::from_rows(two_tile_sheet(), {{1}, {2}}), {.position = {0, -3}});
    std::vector<Pixel> buffer(7, 1);
    Renderer renderer;
    renderer.draw(scene, {&buffer[4], {2, 2}, -3});
    CHECK(buffer == std::vector<Pixel>{1, green_pixel, green_pixel, 1, red_pixel, red_pixel, 1});
    CHECK(error_code([&] {
              return renderer.draw(scene, {buffer.data(), {2, 2}, 1});
          }) == "bad-argument");
}

TEST_CASE("two renderers can share a scene") {
    Easel easel({8, 4});
    const ActorId actor = easel.scene.add(square_actor(red_pixel));
    Renderer other;
    Image other_frame({8, 4});
    easel.draw();
    easel.scene.move(actor, {4, 0});
    other.draw(easel.scene, other_frame);
    easel.draw();
    CHECK(easel.frame == other_frame);
}

TEST_CASE("scenes on two threads can share a tilemap") {
    const auto shared = std::make_shared<Tilemap>(Tilemap::from_rows(two_tile_sheet(), {{2}}));
    const auto draw_often = [&] {
        Scene scene;
        scene.place(shared);
        Image frame({4, 4});
        for (int count = 0; count < 2000; ++count) Renderer({.cache = false}).draw(scene, frame);
        return frame.at(0, 0);
    };
    auto other = std::async(std::launch::async, draw_often);
    CHECK(draw_often() == green_pixel);
    CHECK(other.get() == green_pixel);
}

TEST_CASE("pick names the cells and actors that draw in a region") {
    Scene scene;
    scene.place(Tilemap::from_rows(two_tile_sheet(), {{1, 2, 0}}));
    const ActorId actor =
        scene.add(Actor{.sprite = solid_sprite({2, 2}, blue_pixel), .position = {9, 0}});
    std::vector<Picked> found;
    pick(scene, {12, 4}, {5, 0, 7, 1}, [&](const Picked& picked) { found.push_back(picked); });
    REQUIRE(found.size() == 2);
    CHECK(found[0].cell == Point{1, 0});
    CHECK(found[0].tile == 2);
    CHECK(std::get<ActorId>(found[1].id) == actor);
}

TEST_CASE("a stale id's error says what it was") {
    Scene scene;
    const ActorId bat = scene.add(Actor{.name = "bat"});
    const TextId label = scene.add(Text{});
    const CameraId camera = scene.add(Camera{});
    scene.remove(bat);
    scene.remove(label);
    scene.remove(camera);
    scene.remove(scene.add(Shape{.name = "heir"}));
    scene.remove(scene.add(Shape{.name = "heir"}));
    CHECK_THROWS_WITH(scene.move(bat, {}), Catch::Contains("the actor \"bat\" was removed"));
    CHECK_THROWS_WITH(scene.get(label), Catch::Contains("the text was removed"));
    CHECK_THROWS_WITH(scene.get(camera), Catch::Contains("the camera was removed"));
    CHECK_THROWS_WITH(scene.get(ShapeId{}), Catch::Contains("the shape's id is null"));
    CHECK_THROWS_WITH(Scene().get(bat), Catch::Contains("the actor's id belongs to another"));
}

TEST_CASE("a camera converts between the frame and the world as it draws") {
    Image ruler({128, 128});
    for (int y = 0; y < 128; ++y) {
        for (int x = 0; x < 128; ++x) ruler.at(x, y) = premultiply(Color::rgb(x << 16 | y << 8));
    }
    for (const double zoom : {1.0, 2.0, 3.0, 1.5, 0.5, 0.7, 2.3}) {
        CAPTURE(zoom);
        Easel easel({40, 30});
        const Camera camera{.position = {-20.5, 7.9}, .viewport = {5, 3, 30, 20}, .zoom = zoom};
        easel.scene.add(camera);
        easel.scene.add(Actor{.sprite = Sprite(Image(ruler)), .position = {-30, 0}});
        const Image frame = easel.fresh_frame();
        for (int step = 0; step < 20; ++step) {
            const Point pixel{5 + step, 22 - step};
            const Color shown = unpremultiply(frame.at(pixel.x, pixel.y));
            const Vec2 world = camera.to_world(pixel);
            REQUIRE(world == to_vec2({shown.r - 30, shown.g}));
            const Point first = camera.to_frame(world);
            CHECK(camera.to_world(first) == world);
            CHECK(camera.to_world(first - Point{1, 0}).x < world.x);
        }
    }
}

TEST_CASE("a span of a text has its own colour, and changing it keeps the layout") {
    Easel easel({16, 2});
    const auto font =
        grid_font(std::make_shared<const Image>(Size{4, 2}, 0xFFFFFFFF), {2, 2}, "aé");
    const Color red{255, 0, 0};
    const Color blue{0, 0, 255};
    const TextId text = easel.scene.add(Text{
        .value = "aéa aa", .style = {.font = font}, .spans = {{1, 2, red}, {5, SIZE_MAX, blue}}});
    const auto colors = [&] {
        std::string letters;
        for (int x = 0; x < 12; x += 2) {
            const Color color = unpremultiply(easel.frame.at(x, 0));
            letters += color == red ? 'r' : color == blue ? 'b' : color == white ? 'w' : '.';
        }
        return letters;
    };
    easel.draw();
    CHECK(colors() == "wrw.bb");
    easel.scene.edit(text).spans.push_back({0, 6, blue});
    CHECK(easel.draw().text_layouts == 0);
    CHECK(colors() == "bbb.bb");
    easel.scene.edit(text).spans = {{3, 1, red}};
    easel.scene.edit(text).color = transparent;
    easel.draw();
    CHECK(colors() == "..r...");
}
