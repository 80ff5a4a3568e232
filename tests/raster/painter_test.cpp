#include <rastile/raster/figure.hpp>
#include <rastile/raster/painter.hpp>

#include <cmath>

#include "support/support.hpp"

using namespace rastile;
using namespace rastile::test;

namespace {

Pixel painted_pixel(Pixel source, Pixel target, const Paint& paint) {
    Image image({1, 1}, target);
    Painter(image).draw(Sprite(Image({1, 1}, source)), {}, Flip::none, paint);
    return image.at(0, 0);
}

/// The separable blend functions of the W3C's Compositing and Blending, on straight colours.
double w3c_blend(BlendMode mode, double back, double front) {
    const auto hard_light = [](double b, double s) {
        return s <= 0.5 ? 2 * b * s : b + (2 * s - 1) - b * (2 * s - 1);
    };
    const double curve = back <= 0.25 ? ((16 * back - 12) * back + 4) * back : std::sqrt(back);
    switch (mode) {
        case BlendMode::multiply: return back * front;
        case BlendMode::screen: return back + front - back * front;
        case BlendMode::overlay: return hard_light(front, back);
        case BlendMode::darken: return std::min(back, front);
        case BlendMode::lighten: return std::max(back, front);
        case BlendMode::color_dodge:
            return back == 0 ? 0 : front == 1 ? 1 : std::min(1.0, back / (1 - front));
        case BlendMode::color_burn:
            return back == 1 ? 1 : front == 0 ? 0 : 1 - std::min(1.0, (1 - back) / front);
        case BlendMode::hard_light: return hard_light(back, front);
        case BlendMode::soft_light:
            return back + (2 * front - 1) * (front <= 0.5 ? back * (1 - back) : curve - back);
        case BlendMode::difference: return std::abs(back - front);
        default: return back + front - 2 * back * front;
    }
}

std::string figure_rows(const Figure& figure) {
    const Rect box = figure.bounds();
    std::string rows;
    for (int y = box.y; y < box.bottom(); ++y) rows += std::string(box.width, '.') + '/';
    for (const Rect part : figure.parts()) {
        for (int y = part.y; y < part.bottom(); ++y) {
            for (int x = part.x; x < part.right(); ++x) {
                char& mark = rows[(y - box.y) * (box.width + 1) + x - box.x];
                mark = mark == '.' ? '#' : '!';
            }
        }
    }
    return rows;
}

}  // namespace

TEST_CASE("the eight flips transpose first, then mirror") {
    Image source({2, 2});
    for (int i = 0; i < 4; ++i) source.at(i % 2, i / 2) = 0xFF000001 + i;
    const auto drawn = [&](Flip flip) {
        Image target({2, 2});
        Painter(target).draw(Sprite(source), {}, flip);
        std::string digits;
        for (int i = 0; i < 4; ++i) digits += std::to_string(target.at(i % 2, i / 2) & 255);
        return digits;
    };
    constexpr Flip d = Flip::diagonal;
    constexpr Flip h = Flip::horizontal;
    constexpr Flip v = Flip::vertical;
    CHECK(drawn(Flip::none) == "1234");
    CHECK(drawn(h) == "2143");
    CHECK(drawn(v) == "3412");
    CHECK(drawn(h | v) == "4321");
    CHECK(drawn(d) == "1324");
    CHECK(drawn(d | h) == "3142");
    CHECK(drawn(d | v) == "2413");
    CHECK(drawn(d | h | v) == "4231");
}

TEST_CASE("copy replaces alpha, fill blends, and both are clipped") {
    Image target({3, 1}, 0xFF0000FF);
    const Painter painter(target);
    painter.copy(Image({2, 2}, 0x40400000), {-1, -1});
    painter.fill({2, 0, 50, 50}, {255, 0, 0, 128});
    CHECK(target.at(0, 0) == 0x40400000);
    CHECK(target.at(1, 0) == 0xFF0000FF);
    CHECK(target.at(2, 0) == 0xFF80007F);
}

TEST_CASE(
    "opacity and tint multiply each channel, and Tiled's tint brightens what is translucent") {
    CHECK(painted_pixel(0xFFC86432, 0, {.opacity = 128}) == 0x80643219);
    CHECK(painted_pixel(0xFFC86432, 0, {.tint = {255, 0, 128}}) == 0xFFC80019);
    CHECK(painted_pixel(0x80000000, 0, {.tint = {255, 0, 0}}) == 0x80000000);
    const Pixel tiled =
        painted_pixel(0x80000000, 0, {.tint = {255, 0, 0}, .tint_rule = TintRule::tiled});
    CHECK(tiled == premultiply({127, 0, 0, 128}));
}

TEST_CASE("add and subtract saturate") {
    CHECK(painted_pixel(0xFFC01020, 0xFF804010, {.blend = BlendMode::add}) == 0xFFFF5030);
    CHECK(painted_pixel(0xFFC01020, 0xFF804010, {.blend = BlendMode::subtract}) == 0xFF003000);
}

TEST_CASE("the other blend modes are within rounding of the W3C's formulas") {
    Random random(5);
    for (int trial = 0; trial < 4000; ++trial) {
        const auto mode = static_cast<BlendMode>(random.between(2, 12));
        const int sa = random.one_in(2) ? 255 : random.between(1, 255);
        const int da = random.one_in(2) ? 255 : random.between(1, 255);
        const int s = random.one_in(9) ? sa * random.between(0, 1) : random.between(0, sa);
        const int d = random.one_in(9) ? da * random.between(0, 1) : random.between(0, da);
        const double exact = (s * (255 - da) + d * (255 - sa) +
                              sa * da * w3c_blend(mode, 1.0 * d / da, 1.0 * s / sa)) /
                             255;
        const Pixel result = painted_pixel(static_cast<Pixel>(sa) << 24 | s,
                                           static_cast<Pixel>(da) << 24 | d, {.blend = mode});
        if (std::abs((result & 255) - exact) > 0.51) {
            FAIL("mode " << static_cast<int>(mode) << ": " << s << '/' << sa << " on " << d << '/'
                         << da);
        }
    }
    SUCCEED();
}

TEST_CASE("figures cover each of their pixels once") {
    CHECK(figure_rows(Figure::line({0, 0}, {3, 1})) == "##../..##/");
    CHECK(figure_rows(Figure::rectangle({5, 5, 4, 3}, Fill::outline)) == "####/#..#/####/");
    CHECK(figure_rows(Figure::circle({0, 0}, 2)) == ".###./#####/#####/#####/.###./");
    CHECK(figure_rows(Figure::circle({0, 0}, 2, Fill::outline)) ==
          ".###./#...#/#...#/#...#/.###./");
    CHECK(figure_rows(Figure::polygon({{0, 0}, {3, 3}, {0, 3}})) == "#.../##../###./####/");
    CHECK(error_code([] { return Figure::line({0, 0}, {1 << 20, 0}); }) == "bad-argument");
}
