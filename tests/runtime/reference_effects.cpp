#include "reference_effects.hpp"

#include <algorithm>
#include <cmath>

namespace rastile::test::reference {
namespace {

int channel(Pixel pixel, int index) {
    return static_cast<int>(pixel >> 8 * index & 255);
}

int times(int a, int b) {
    return (a * b + 127) / 255;
}

template <class Channel>
Pixel from_channels(const Channel& value_of) {
    Pixel pixel = 0;
    for (int index = 0; index < 4; ++index)
        pixel |= static_cast<Pixel>(std::min(value_of(index), 255)) << 8 * index;
    return pixel;
}

Pixel scaled(Pixel pixel, int factor) {
    return from_channels([&](int index) { return times(channel(pixel, index), factor); });
}

Pixel displaced(const Picture& picture, const Effects& effects, Size frame, Point at) {
    if (!effects.displacement) return picture(at);
    const auto& [map, strength, offset] = *effects.displacement;
    const Pixel push = map.view().at(floor_mod(at.x + offset.x, map.size().width),
                                     floor_mod(at.y + offset.y, map.size().height));
    const auto pixels = [](int level, int most) {
        return snap((level - 128) / 128.0 * most + 0.5);
    };
    return picture({std::clamp(at.x + pixels(channel(push, 2), strength.x), 0, frame.width - 1),
                    std::clamp(at.y + pixels(channel(push, 1), strength.y), 0, frame.height - 1)});
}

Pixel washed(Pixel pixel, Color wash) {
    const int alpha = channel(pixel, 3);
    return from_channels([&](int index) {
        const int mixed = times(channel(pixel, index), 255 - wash.a) +
                          times(channel(premultiply(wash), index), alpha);
        return index == 3 ? alpha : std::min(mixed, alpha);
    });
}

Pixel dithered(Pixel pixel, const Dither& dither, Point at) {
    constexpr int bayer[4][4] = {{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};
    const int threshold = bayer[at.y % 4][at.x % 4] * 16 + 8;
    const int alpha = channel(pixel, 3);
    if (alpha <= threshold) return 0;
    // Colours are matched at 5 bits a channel, and green counts most.
    const auto error = [&](int index, int wanted) {
        const auto straight = static_cast<int>(std::floor(
            static_cast<float>(channel(pixel, index)) * (255 / static_cast<float>(alpha)) + 0.5F));
        const int nudged = straight + floor_div((threshold - 128) * dither.spread, 256);
        const int apart = std::clamp(nudged, 0, 255) / 8 * 255 / 31 - wanted;
        return apart * apart;
    };
    return premultiply(std::ranges::min(dither.palette, {}, [&](Color color) {
        return 3 * error(2, color.r) + 4 * error(1, color.g) + 2 * error(0, color.b);
    }));
}

/// Which point of the map a row's column 0 shows, and the step to the next column.
LineWalk walk_in_row(const Effects& effects, Point origin, Point scroll, int row) {
    if (!effects.line_walks.empty()) {
        const LineWalk walk = effects.line_walks[row];
        return {walk.start - to_vec2(scroll), walk.step, walk.shown};
    }
    const Matrix matrix = effects.matrix.value_or(Matrix{});
    const auto solve = [&](Vec2 wanted) {
        const auto cross = [](Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; };
        const double determinant = cross(matrix.x_axis, matrix.y_axis);
        return Vec2{cross(wanted, matrix.y_axis) / determinant,
                    cross(matrix.x_axis, wanted) / determinant};
    };
    return {solve(Vec2{0.5, row + 0.5} - to_vec2(origin + scroll) - matrix.offset), solve({1, 0})};
}

}  // namespace

Pixel over(Pixel source, Pixel target) {
    const Pixel behind = scaled(target, 255 - channel(source, 3));
    return from_channels(
        [&](int index) { return channel(source, index) + channel(behind, index); });
}

Pixel recolored(const Image& image, Point at, const Effects& effects, int row,
                std::int64_t time_ms) {
    if (!image.bounds().contains(at)) return 0;
    const Indexing& own = *image.indexing();
    int index = own.indices[at.y * image.width() + at.x];
    if (own.palette[index].a == 0) return 0;
    for (auto cycle = effects.cycles.rbegin(); cycle != effects.cycles.rend(); ++cycle) {
        if (index < cycle->first || index >= cycle->first + cycle->count) continue;
        const auto steps = static_cast<int>(time_ms / cycle->step_ms);
        index = cycle->first + floor_mod(index - cycle->first - steps, cycle->count);
    }
    const int number = effects.line_palette.empty() ? 0 : effects.line_palette[row];
    const Palette& chosen = number == 0 ? effects.palette : effects.other_palettes[number - 1];
    return premultiply((chosen.empty() ? own.palette : chosen)[index]);
}

Point scroll_at(const Effects& effects, Point at) {
    Point scroll = effects.line_scroll.empty() ? Point{} : effects.line_scroll[at.y];
    if (!effects.column_scroll.empty())
        scroll.y += effects.column_scroll[at.x / effects.column_width];
    return scroll;
}

std::optional<Point> sampled(const Effects& effects, Size map, Point origin, Point at) {
    const LineWalk walk = walk_in_row(effects, origin, scroll_at(effects, at), at.y);
    const auto coordinate = [&](double start, double step, int length) {
        const auto fixed = [](double pixels) { return std::floor(pixels * 65536 + 0.5); };
        const int pixel = snap((fixed(start) + fixed(step) * at.x) / 65536);
        if (effects.edges == Edges::wrap) return floor_mod(pixel, length);
        return effects.edges == Edges::clamp ? std::clamp(pixel, 0, length - 1) : pixel;
    };
    const Point found{coordinate(walk.start.x, walk.step.x, map.width),
                      coordinate(walk.start.y, walk.step.y, map.height)};
    if (!walk.shown || !Rect::at({}, map).contains(found)) return std::nullopt;
    return found;
}

Pixel faded_by_row(Pixel pixel, const Effects& effects, int row) {
    return effects.line_opacity.empty() ? pixel : scaled(pixel, effects.line_opacity[row]);
}

Pixel filtered(const Picture& picture, const Effects& effects, Size frame, Point at) {
    const auto middle = [side = effects.mosaic](int pixel, int length) {
        return std::min(pixel - pixel % side + side / 2, length - 1);
    };
    Pixel pixel =
        displaced(picture, effects, frame, {middle(at.x, frame.width), middle(at.y, frame.height)});
    pixel = washed(pixel, effects.wash);
    if (effects.dither) pixel = dithered(pixel, *effects.dither, at);
    if (!effects.mask) return pixel;
    const Point within = at - effects.mask->position;
    const ConstImageView mask = effects.mask->picture.view();
    const int alpha = mask.bounds().contains(within) ? channel(mask.at(within.x, within.y), 3) : 0;
    return scaled(pixel, effects.mask->inverted ? 255 - alpha : alpha);
}

bool window_shows(const Effects& effects, Point at) {
    if (!effects.window) return true;
    const Rect box = effects.window->box;
    // From the centre, in half pixels, and then scaled so that the ellipse is a circle.
    const std::int64_t x = std::int64_t{2 * (at.x - box.x) + 1 - box.width} * box.height;
    const std::int64_t y = std::int64_t{2 * (at.y - box.y) + 1 - box.height} * box.width;
    const bool inside =
        box.contains(at) && (!effects.window->round || x * x + y * y <= box.area() * box.area());
    return inside != effects.window->inverted;
}

}  // namespace rastile::test::reference
