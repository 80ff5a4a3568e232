#include "render/effects/filters.hpp"

#include <array>
#include <cstdlib>

#include "render/effects/scratch.hpp"
#include "scene/effects/checks.hpp"

namespace rastile {
namespace {

constexpr Size filtered_piece{256, 32};
constexpr int widest_mosaic_piece = 1024;
constexpr int tallest_displaced_piece = 64;
/// Room for a displaced piece and all that it can reach.
constexpr int displacement_source_pixels =
    (80 + 2 * strongest_displacement) * (tallest_displaced_piece + 2 * strongest_displacement);

Point reach_of(const Displacement& displacement) {
    return {std::abs(displacement.strength.x), std::abs(displacement.strength.y)};
}

void displace_piece(const Filters& filters, const Displacement& displacement,
                    const Canvas& target) {
    const Rect area = target.clip();
    const Point reach = reach_of(displacement);
    const Rect around = filters.viewport.intersected(Rect::from_edges(
        area.x - reach.x, area.y - reach.y, area.right() + reach.x, area.bottom() + reach.y));
    Scratch<displacement_source_pixels> scratch(around);
    const Canvas source = scratch.canvas(target);
    filters.content(source);

    const ConstImageView map = displacement.map.view();
    const int first_column = floor_mod(area.x + displacement.offset.x, map.size.width);
    for (int y = area.y; y < area.bottom(); ++y) {
        const Pixel* const map_row = map.row(floor_mod(y + displacement.offset.y, map.size.height));
        for (int x = area.x, column = first_column; x < area.right(); column = 0) {
            const int count = std::min(area.right() - x, map.size.width - column);
            target.kernels().displace(&target.pixels().at(x - area.x, y - area.y), count,
                                      source.pixels(), Point{x, y} - around.origin(),
                                      map_row + column, displacement.strength);
            x += count;
        }
    }
    target.count(area);
}

void draw_displaced(const Filters& filters, const Canvas& target) {
    const auto& displacement = filters.effects.displacement;
    if (!displacement) return filters.content(target);
    // What lies around a piece is drawn twice, so pieces are as large as there is room for.
    const Point reach = reach_of(*displacement);
    const int height = std::min(target.clip().height, tallest_displaced_piece);
    const int width =
        std::min(displacement_source_pixels / (height + 2 * reach.y), 2048) - 2 * reach.x;
    for_each_piece(target.clip(), {width & -16, height}, [&](Rect piece) {
        displace_piece(filters, *displacement, target.clipped(piece));
    });
}

/// Only the rows that the squares show are drawn.
void draw_mosaic_piece(const Filters& filters, const Canvas& target) {
    const int side = filters.effects.mosaic;
    const Rect area = target.clip();
    const Rect viewport = filters.viewport;
    const auto middle = [side](int pixel, int begin, int end) {
        return std::clamp(pixel / side * side + side / 2, begin, end - 1);
    };
    std::array<int, widest_mosaic_piece> columns;
    for (int x = area.x, end = x / side * side; x < area.right(); x = end) {
        end = std::min(end + side, area.right());
        std::fill_n(&columns[x - area.x], end - x, middle(x, viewport.x, viewport.right()));
    }

    const ImageView out = target.pixels();
    for (int y = area.y; y < area.bottom(); ++y) {
        Pixel* const row = out.row(y - area.y);
        if (y != area.y && y % side != 0) {
            std::copy_n(row - out.stride, area.width, row);
            continue;
        }
        const int shown = middle(y, viewport.y, viewport.bottom());
        Scratch<widest_mosaic_piece + widest_mosaic> scratch(
            Rect::from_edges(columns[0], shown, columns[area.width - 1] + 1, shown + 1));
        const Canvas source = scratch.canvas(target);
        draw_displaced(filters, source);
        target.kernels().gather(row, area.width, source.pixels().pixels, columns.data(),
                                -columns[0]);
    }
    target.count(area);
}

void apply_mask(const Mask& mask, const Canvas& target) {
    const Canvas under = target.clipped(Rect::at(mask.position, mask.picture.size()));
    if (under.clip().empty()) return;
    const ConstImageView alphas = mask.picture.view().cropped(under.clip().moved(-mask.position));
    target.kernels().mask(under.pixels(), alphas.pixels, alphas.stride, mask.inverted);
    target.count(under.clip());
}

/// Replaces a canvas that is not empty.
void draw_filtered(const Filters& filters, const Canvas& target) {
    const Effects& effects = filters.effects;
    const Rect area = target.clip();
    if (effects.mosaic == 1) {
        draw_displaced(filters, target);
    } else {
        for_each_piece(area, {widest_mosaic_piece, area.height},
                       [&](Rect piece) { draw_mosaic_piece(filters, target.clipped(piece)); });
    }
    if (effects.wash.a != 0) {
        target.kernels().wash(target.pixels(), effects.wash);
        target.count(area);
    }
    if (effects.dither) {
        target.kernels().dither(target.pixels(), area.origin(), filters.nearest_colors,
                                effects.dither->spread);
        target.count(area);
    }
    if (effects.mask) apply_mask(*effects.mask, target);
}

/// The part of a canvas that the mask may let through.
Canvas unmasked_part(const Effects& effects, const Canvas& canvas) {
    if (!effects.mask || effects.mask->inverted) return canvas;
    return canvas.clipped(Rect::at(effects.mask->position, effects.mask->picture.size()));
}

}  // namespace

int filter_spread(const Effects& effects) {
    const Point reach = effects.displacement ? reach_of(*effects.displacement) : Point{};
    return std::max(reach.x, reach.y) + effects.mosaic - 1;
}

void tabulate_nearest_colors(const Palette& palette, std::vector<Pixel>& table) {
    table.resize(std::size_t{1} << 3 * dither_channel_bits);
    constexpr int last = (1 << dither_channel_bits) - 1;
    for (int entry = 0; entry < std::ssize(table); ++entry) {
        const auto channel = [entry](int place) {
            return (entry >> place * dither_channel_bits & last) * 255 / last;
        };
        const int r = channel(2);
        const int g = channel(1);
        const int b = channel(0);
        // The eye is most sensitive to green.
        const auto distance = [&](Color c) {
            return 3 * (c.r - r) * (c.r - r) + 4 * (c.g - g) * (c.g - g) +
                   2 * (c.b - b) * (c.b - b);
        };
        const Color nearest = *std::ranges::min_element(palette, {}, distance);
        table[entry] = premultiply({nearest.r, nearest.g, nearest.b});
    }
}

void Filters::paint(const Canvas& canvas, BlendMode blend) const {
    const auto clear_and_draw = [&](const Canvas& target) {
        target.clear(0);
        content(target);
    };
    const std::function<void(const Canvas&)> alone = std::ref(clear_and_draw);
    for_each_piece(unmasked_part(effects, canvas).clip(), filtered_piece, [&](Rect piece) {
        Scratch<filtered_piece.width * filtered_piece.height> scratch(piece);
        const Canvas aside = scratch.canvas(canvas);
        draw_filtered({effects, nearest_colors, viewport, alone}, aside);
        canvas.kernels().paint(canvas.clipped(piece).pixels(), aside.pixels().pixels, piece.width,
                               {.blend = blend});
        canvas.count(piece);
    });
}

void Filters::replace(const Canvas& canvas) const {
    const Canvas part = unmasked_part(effects, canvas);
    if (part.clip().empty()) return;
    draw_filtered(*this, part);
    if (!effects.mask) return;
    part.kernels().underlay(part.pixels(), premultiply(effects.backdrop));
    part.count(part.clip());
}

}  // namespace rastile
