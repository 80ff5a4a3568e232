#include <rastile/golden/baseline.hpp>
#include <rastile/golden/suite.hpp>
#include <rastile/runtime/map_picture.hpp>

#include "support/support.hpp"

namespace rastile::test {
namespace {

const std::filesystem::path own_suite = RASTILE_SOURCE_DIR "/golden/suite";

Image draw_title_screen() {
    return MapPicture(own_suite / "inputs/village.tmj", {.fit_size = 100}).image();
}

TEST_CASE("a game's test checks a framebuffer with the matcher") {
    const TempDir scratch;
    const std::filesystem::path& tests_folder = scratch.path();
    scratch.write_png("expected/title.png",
                      load_image(own_suite / "expected/village-thumbnail.png"));

    const Image frame = draw_title_screen();
    CHECK_THAT(frame, rastile::golden::MatchesBaseline("title", {.folder = tests_folder}));
    CHECK_FALSE(std::filesystem::exists(scratch / "golden-report"));
}

TEST_CASE("a failed match blames the scene, and leaves a report to accept") {
    const TempDir folder;
    Scene scene;
    const ActorId hero =
        scene.add(Actor{.sprite = Sprite(Image({2, 2}, 0xFFFF0000)), .name = "hero"});
    Renderer renderer;
    Image frame({16, 8});
    renderer.draw(scene, frame);
    const golden::MatchesBaseline matcher("levels/one", {.folder = folder.path(), .scene = &scene});

    CHECK_FALSE(matcher.match(frame));
    CHECK_FALSE(std::filesystem::exists(folder / "expected"));
    CHECK(golden::accept_report(folder.path()).written == std::vector<std::string>{"levels/one"});
    CHECK(matcher.match(frame));

    scene.move(hero, {1, 0});
    renderer.draw(scene, frame);
    CHECK_FALSE(matcher.match(frame));
    CHECK_THAT(matcher.toString(), Catch::Contains("4 pixels differ within 3 x 2 at (0, 0)") &&
                                       Catch::Contains("actor \"hero\""));
    CHECK(load_image(folder / "golden-report/levels/one/images/levels/one.actual.png") == frame);
    CHECK(std::filesystem::exists(folder / "golden-report/levels/one/report.html"));
    CHECK(error_code([&] { return golden::check_baseline(frame, "../up"); }) == "bad-case-name");
}

TEST_CASE("a difference counts each changed pixel once, whatever the stride") {
    Random random(11);
    for (int round = 0; round < 40; ++round) {
        const Size size{random.between(1, 70), random.between(1, 70)};
        Image wide = random_image(random, {size.width + 5, size.height}, Alphas::opaque);
        const ImageView actual = wide.view().cropped(Rect::at({3, 0}, size));
        const Image expected{ConstImageView(actual)};
        Rect bounds;
        std::int64_t changed = 0;
        for (int tries = random.between(0, 12); tries > 0; --tries) {
            const Point at{random.between(0, size.width - 1), random.between(0, size.height - 1)};
            changed += actual.at(at.x, at.y) == expected.at(at.x, at.y) ? 1 : 0;
            actual.at(at.x, at.y) = expected.at(at.x, at.y) ^ 1;
            bounds = bounds.united(Rect::at(at, {1, 1}));
        }
        const golden::Difference difference(expected, actual);
        std::int64_t in_regions = 0;
        for (const golden::Region& region : difference.regions()) in_regions += region.pixels;
        CAPTURE(round);
        CHECK(difference.pixels() == changed);
        CHECK(in_regions == changed);
        CHECK(difference.bounds() == bounds);
        CHECK(difference.tolerable() == (changed == 0));
    }
}

TEST_CASE("a map's rows can be asked for in any order") {
    for (const double scale : {1.0, 0.3, 2.5}) {
        MapPicture picture(own_suite / "inputs/village.tmj", {.scale = scale});
        const Image whole = picture.image();
        for (const int top : {40, 3, 41, 0, whole.height() - 1}) {
            const ConstImageView rows = picture.rows(top, 7);
            CHECK(difference(rows, whole.view().cropped({0, top, whole.width(), rows.size.height}))
                      .empty());
        }
        CHECK(error_code([&] { return picture.rows(whole.height(), 1); }) == "bad-argument");
    }
}

TEST_CASE("a placed map leaves out what a game spawns, and is removed whole") {
    const Map map = load_map(own_suite / "inputs/village.tmj");
    Scene scene;
    const PlacedMap placed =
        place_map(scene, map,
                  {.z = 10, .omit = [](const MapObject& object) { return object.name != "oak"; }});
    REQUIRE(placed.find("things")->objects.size() == 1);
    CHECK(scene.get(placed.find("things")->objects[0].actor).z == 12);

    remove_map(scene, placed);
    Image frame({64, 96});
    Renderer().draw(scene, frame);
    CHECK(frame == Image(frame.size(), premultiply(black)));
}

}  // namespace
}  // namespace rastile::test
