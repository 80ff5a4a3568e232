#include <rastile/runtime/effect_tables.hpp>
#include <rastile/runtime/pick.hpp>

#include "allocation_counter.hpp"
#include "easel.hpp"

using namespace rastile;
using namespace rastile::test;

namespace {

/// Index n is the grey of level 16 × n, so a frame can be read back as digits. 0 is clear.
Palette digit_palette() {
    Palette palette{transparent};
    for (std::uint32_t index = 1; index < 10; ++index)
        palette.push_back(Color::rgb(0x101010 * index));
    return palette;
}

/// From rows of digits, each ended by a slash.
std::shared_ptr<const Image> digit_image(std::string_view rows) {
    Indexing indexing{{}, digit_palette()};
    for (const char digit : rows) {
        if (digit != '/') indexing.indices.push_back(static_cast<std::uint8_t>(digit - '0'));
    }
    const auto width = static_cast<int>(rows.find('/'));
    return std::make_shared<const Image>(Size{width, static_cast<int>(rows.size()) / (width + 1)},
                                         indexing);
}

struct DigitEasel : Easel {
    using Easel::Easel;

    /// A layer of 2 x 2 cells that shows the picture.
    Effects& add_layer(std::string_view rows) {
        const auto image = digit_image(rows);
        const Size cells{image->width() / 2, image->height() / 2};
        std::vector<Tile> tiles;
        for (Tile tile = 1; tile <= cells.area(); ++tile) tiles.push_back(tile);
        layer = scene.place(Tilemap::from_grid(
            std::make_shared<const Sheet>(image, SheetGrid{{2, 2}}), cells, tiles));
        return layer_effects();
    }
    Effects& layer_effects() { return *scene.edit(layer).effects; }

    std::string digits() {
        last = draw();
        std::string rows;
        for (int y = 0; y < frame.height(); ++y) {
            for (int x = 0; x < frame.width(); ++x)
                rows += "0123456789abcdef"[(frame.at(x, y) & 255) / 16];
            rows += '/';
        }
        return rows;
    }

    PlacementId layer;
    FrameStats last;
};

}  // namespace

TEST_CASE("a palette replaces a layer's or an actor's colours, and what is clear stays so") {
    DigitEasel easel({4, 2});
    Palette palette = digit_palette();
    std::reverse(palette.begin(), palette.end());
    easel.add_layer("12/34/").palette = palette;
    easel.scene.add(Actor{.sprite = Sprite(digit_image("10/")),
                          .position = {2, 0},
                          .flip = Flip::horizontal,
                          .effects = Effects{.palette = palette}});
    CHECK(easel.digits() == "8708/6500/");
    easel.layer_effects().other_palettes = {digit_palette()};
    easel.layer_effects().line_palette = {0, 1};
    CHECK(easel.digits() == "8708/3400/");
}

TEST_CASE("a cycle moves colours up its range, and repaints only what uses them") {
    DigitEasel easel({200, 2});
    easel.add_layer("1299/3399/").cycles = {{.first = 1, .count = 3, .step_ms = 50}};
    easel.scene.add(Actor{.sprite = Sprite(digit_image("8/")),
                          .position = {100, 0},
                          .effects = Effects{.cycles = {{1, 3, 50}}}});
    easel.scene.set_time_ms(49);
    CHECK_THAT(easel.digits(), Catch::StartsWith("1299") && Catch::Contains("/3399"));
    easel.scene.set_time_ms(50);
    CHECK_THAT(easel.digits(), Catch::StartsWith("3199") && Catch::Contains("/2299"));
    CHECK(easel.last.cell_visits.total() == 1);
}

TEST_CASE("tables move and fade rows and columns, and colour the background") {
    DigitEasel easel({4, 2});
    easel.add_layer("1234/5678/").line_scroll = {{1, 0}, {-2, 1}};
    CHECK(easel.digits() == "0123/3400/");
    easel.layer_effects() = {.column_scroll = {1, -1}, .column_width = 2};
    CHECK(easel.digits() == "0078/1200/");
    easel.layer_effects() = {.line_opacity = {0, 128}};
    CHECK(easel.digits() == "0000/2334/");
    easel.scene.add(Camera{.effects = Effects{.line_background = {Color::rgb(0x909090), black}}});
    CHECK(easel.digits() == "9999/2334/");
}

TEST_CASE("a changed table repaints only the rows that changed") {
    DigitEasel easel({300, 100});
    std::string rows;
    for (int y = 0; y < 100; ++y) rows += std::string(40, '1') + '/';
    easel.add_layer(rows).line_scroll.resize(100);
    easel.draw();
    easel.layer_effects().line_scroll[37] = {5, 0};
    easel.draw();
    REQUIRE(easel.renderer.repainted().size() == 1);
    CHECK(easel.renderer.repainted()[0] == Rect{0, 37, 45, 1});
    easel.layer_effects().line_scroll[37] = {5, 0};
    CHECK(easel.draw().pixels_written == 0);
}

TEST_CASE("a matrix turns a layer, whose edges are clear, clamped or wrapped") {
    DigitEasel easel({5, 3});
    easel.add_layer("12/34/").matrix = Matrix::about({1, 1}, 90);
    CHECK(easel.digits() == "31000/42000/00000/");
    easel.layer_effects().edges = Edges::clamp;
    CHECK(easel.digits() == "31111/42222/42222/");
    easel.layer_effects().edges = Edges::wrap;
    CHECK(easel.digits() == "31313/42424/31313/");
    easel.layer_effects().matrix = Matrix::about({}, 0, {2, 1});
    CHECK(easel.digits() == "11221/33443/11221/");
    easel.layer_effects() = {
        .line_walks = {{{1.5, 1.5}, {-1, 0}}, {.shown = false}, {{0.5, 0.25}, {0, 0.5}}}};
    CHECK(easel.digits() == "43000/00000/11330/");
}

TEST_CASE("pick follows the scroll tables of a sampled layer") {
    DigitEasel easel({2, 2});
    easel.add_layer("1122/1122/3344/3344/") = {
        .edges = Edges::wrap, .line_scroll = {{2, 0}, {}}, .column_scroll = {2}, .column_width = 2};
    CHECK(easel.digits() == "44/33/");
    Tile tile = no_tile;
    pick(easel.scene, {2, 2}, {0, 0, 1, 1}, [&](const Picked& picked) { tile = picked.tile; });
    CHECK(tile == 4);
}

TEST_CASE("a sampled layer costs the same on a small map and a large one, and nothing when still") {
    const auto visits_on = [](int side) {
        Easel easel({64, 48});
        const auto sheet = std::make_shared<const Sheet>(digit_image("12/34/"), SheetGrid{{2, 2}});
        const auto map = std::make_shared<Tilemap>(
            Tilemap::from_grid(sheet, {side, side}, std::vector<Tile>(Size{side, side}.area(), 1)));
        easel.scene.place(map, {.effects = Effects{.matrix = Matrix::about({100, 100}, 10)}});
        easel.scene.add(Camera{.position = {70, 70}});
        const std::int64_t visits = easel.draw().cell_visits.total();
        map->set({0, 0}, no_tile);
        CHECK(easel.draw().pixels_written == 0);
        return visits;
    };
    const std::int64_t small = visits_on(100);
    CHECK(small > 0);
    CHECK(small <= 64 * 48);
    CHECK(visits_on(700) == small);
}

TEST_CASE("a point that a floor projects is the one that its walks show there") {
    const PerspectiveFloor floor{.frame = {320, 180},
                                 .eye = {500, 400},
                                 .heading = 90,
                                 .height = 20,
                                 .horizon = 50,
                                 .focal_length = 100};
    // Heading right, a point 40 to the right and 8 down is 40 ahead and 8 to the right.
    const auto spot = floor.project({540, 408});
    REQUIRE(spot);
    CHECK(spot->position == Vec2{160 + 8 * 2.5, 50 + 20 * 2.5});
    CHECK(spot->scale == 2.5);
    CHECK_FALSE(floor.project({499, 400}));
    std::vector<LineWalk> walks;
    floor.fill(walks);
    CHECK_FALSE(walks[49].shown);
    const Vec2 shown = walks[100].start + walks[100].step * 180;
    CHECK(shown.x == Approx(540).margin(0.5));
    CHECK(shown.y == Approx(408).margin(0.5));
}

TEST_CASE("an actor turns and scales about its pivot, and takes an outline or a silhouette") {
    DigitEasel easel({4, 4});
    const ActorId id = easel.scene.add(Actor{.sprite = Sprite(digit_image("12/03/")),
                                             .position = {1, 1},
                                             .effects = Effects{.outline = Color::rgb(0x909090)}});
    CHECK(easel.digits() == "0990/9129/0939/0090/");
    easel.scene.edit(id).effects = Effects{.wash = Color::rgb(0x707070)};
    CHECK(easel.digits() == "0000/0770/0070/0000/");
    Actor& actor = easel.scene.edit(id);
    actor = {.sprite = actor.sprite,
             .position = {2, 2},
             .pivot = {1, 1},
             .scale = {2, 2},
             .rotation = 90};
    CHECK(easel.digits() == "0011/0011/3322/3322/");
}

TEST_CASE("a pixel whose centre is on the edge between two texels shows the second") {
    const int eighths = GENERATE(range(3, 30));
    DigitEasel easel({eighths, 1});
    easel.scene.add(Actor{.sprite = Sprite(digit_image("12345678/")), .scale = {eighths / 8.0, 1}});
    std::string expected;
    for (int x = 0; x < eighths; ++x)
        expected += static_cast<char>('1' + (2 * x + 1) * 4 / eighths);
    CHECK(easel.digits() == expected + '/');
}

TEST_CASE("filters displace, pixelate, mask and clip a layer or a camera alike") {
    const bool on_camera = GENERATE(false, true);
    DigitEasel easel({4, 4});
    easel.add_layer("1234/5678/8765/4321/");
    const CameraId camera = easel.scene.add(Camera{});
    const auto with = [&](const Effects& effects) {
        (on_camera ? easel.scene.edit(camera).effects : easel.scene.edit(easel.layer).effects) =
            effects;
        return easel.digits();
    };
    CHECK(with({.displacement = {{solid_sprite({3, 1}, 0xFFC00000), {2, 1}}}}) ==
          "2344/2344/6788/7655/");
    CHECK(with({.mosaic = 2}) == "6688/6688/3311/3311/");
    CHECK(with({.wash = Color::rgb(0, 127)}) == "0112/2334/4332/2110/");
    CHECK(with({.mask = {{Sprite(digit_image("10/01/")), {1, 1}}}}) == "0000/0600/0060/0000/");
    CHECK(with({.mask = {{Sprite(digit_image("10/01/")), {1, 1}, true}}}) ==
          "1234/5078/8705/4321/");
    CHECK(with({.window = {{{1, 0, 2, 3}}}}) == "0230/0670/0760/0000/");
    CHECK(with({.window = {{{0, 0, 4, 4}, true}}}) == "0230/5678/8765/0320/");
    CHECK(with({.window = {{{0, 0, 4, 4}, true, true}}}) == "1004/0000/0000/4001/");
}

TEST_CASE("dithering mixes a palette's colours by Bayer's pattern") {
    DigitEasel easel({4, 4});
    easel.scene.set_background(Color::rgb(0x404040));
    easel.scene.add(Camera{.effects = Effects{.dither = {{{black, white}, 255}}}});
    // A quarter of the pixels: those whose rank in the pattern is 12 to 15.
    CHECK(easel.digits() == "0000/f0f0/0000/f0f0/");
}

TEST_CASE("a front tile is drawn over actors, and the rest of its layer under them") {
    DigitEasel easel({4, 2});
    easel.add_layer("1122/1122/") = {.front_tiles = {2}, .front_z = 5};
    easel.scene.add(Actor{.sprite = Sprite(digit_image("9999/")), .z = 1});
    CHECK(easel.digits() == "9922/1122/");
    easel.layer_effects().front_tiles.clear();
    CHECK(easel.digits() == "9999/1122/");
}

TEST_CASE("bad effects are refused, and the scene draws again once they are mended") {
    DigitEasel easel({4, 2});
    easel.add_layer("1234/5678/");
    const Effects refused[] = {
        {.palette = {black, black}},
        {.cycles = {{8, 5, 10}}},
        {.cycles = {{1, 2, 0}}},
        {.line_palette = {0, 1}},
        {.outline = white},
        {.matrix = Matrix{{1, 2}, {2, 4}}},
        {.matrix = Matrix{.offset = {std::nan(""), 0}}},
        {.line_walks = {{}, {{}, {1e9, 0}}}},
        {.line_scroll = {{}, {}, {}}},
        {.column_scroll = {1, 2}},
        {.line_background = {black, black}},
        {.displacement = Displacement{}},
        {.mosaic = 0},
        {.dither = Dither{}},
    };
    for (const Effects& effects : refused) {
        INFO("case " << &effects - refused);
        easel.layer_effects() = effects;
        CHECK(error_code([&] { return easel.renderer.draw(easel.scene, easel.frame); }) ==
              "bad-effect");
        CHECK(error_code([&] { return easel.renderer.draw(easel.scene, easel.frame); }) ==
              "bad-effect");
        easel.layer_effects() = {};
        CHECK(easel.digits() == "1234/5678/");
    }
    easel.scene.add(
        Actor{.sprite = solid_sprite({1, 1}, 0xFFFFFFFF), .effects = Effects{.palette = {black}}});
    CHECK(error_code([&] { return easel.draw(); }) == "bad-effect");
}

TEST_CASE("a frame of an animation that its effects do not suit is refused each time") {
    DigitEasel easel({1, 1});
    const Animation frames{{Sprite(digit_image("1/")), 10}, {solid_sprite({1, 1}, 0xFFFFFFFF), 10}};
    easel.scene.add(Actor{.animation = std::make_shared<const Animation>(frames),
                          .effects = Effects{.palette = digit_palette()}});
    CHECK(easel.digits() == "1/");
    easel.scene.set_time_ms(15);
    for (int tries = 0; tries < 2; ++tries) {
        CHECK(error_code([&] { return easel.renderer.draw(easel.scene, easel.frame); }) ==
              "bad-effect");
    }
}

TEST_CASE("effects that change on every frame allocate nothing") {
    DigitEasel easel({64, 48});
    easel.add_layer("1234/5678/") = {.cycles = {{1, 4, 10}}, .line_scroll = std::vector<Point>(48)};
    const PlacementId ground =
        easel.scene.place(easel.scene.tilemap(easel.layer),
                          {.effects = Effects{.cycles = {{1, 4, 10}}, .edges = Edges::wrap}});
    const auto blinking =
        std::make_shared<const Sheet>(digit_image("1234/5678/"), SheetGrid{{2, 2}},
                                      SheetOptions{.animations = {{0, {{0, 10}, {1, 10}}}}});
    easel.scene.place(Tilemap::from_grid(blinking, {1, 1}, std::vector<Tile>{1}),
                      {.effects = Effects{.matrix = Matrix::about({}, 30)}});
    const CameraId camera = easel.scene.add(Camera{});
    const auto play = [&](int first, int end) {
        for (int frame = first; frame < end; ++frame) {
            easel.scene.set_time_ms(std::int64_t{frame} * 17);
            for (int row = 0; row < 48; ++row)
                easel.layer_effects().line_scroll[row].x = Wave{4, 16, frame * 1.0}.at(row);
            PerspectiveFloor{.frame = {64, 48}, .heading = frame * 1.0}.fill(
                easel.scene.edit(ground).effects->line_walks);
            easel.scene.edit(camera).effects->mosaic = 1 + frame % 5;
            easel.renderer.draw(easel.scene, easel.frame);
        }
    };
    play(0, 3);
    CHECK(allocations_in([&] { play(3, 30); }) == 0);
}
