#include "render/effects/filters.hpp"

#include <array>
#include <cstdlib>

#include "scene/effects/checks.hpp"

namespace rastile {
namespace {

constexpr Size filtered_piece{256, 32};
constexpr Size displaced_piece{128, 32};

/// Room on the stack for a part of the frame, of any shape.
template <int most_pixels>
class Scratch {
public:
    explicit Scratch(Rect area) : area_(area) {}

    [[nodiscard]] Canvas canvas(const Canvas& like) {
        return like.onto({pixels_.data(), area_.size(), area_.width}, area_.origin());
    }

private:
    alignas(64) std::array<Pixel, most_pixels> pixels_;
    Rect area_;
};

template <class Visit>
void for_each_piece(Rect area, Size piece, const Visit& visit) {
    for (int y = area.y; y < area.bottom(); y += piece.height) {
        for (int x = area.x; x < area.right(); x += piece.width)
            visit(area.intersected(Rect::at({x, y}, piece)));
    }
}

void draw_content(const Filters& filters, const Canvas& target) {
    target.clear(0);
    filters.content(target);
}

void displace_piece(const Filters& filters, const Displacement& displacement,
                    const Canvas& target) {
    const Rect area = target.clip();
    const Point reach{std::abs(displacement.strength.x), std::abs(displacement.strength.y)};
    const Rect around = filters.viewport.intersected(Rect::from_edges(
        area.x - reach.x, area.y - reach.y, area.right() + reach.x, area.bottom() + reach.y));
    Scratch<(displaced_piece.width + 2 * strongest_displacement) *
            (displaced_piece.height + 2 * strongest_displacement)>
        scratch(around);
    const Canvas source = scratch.canvas(target);
    draw_content(filters, source);

    const ConstImageView map = displacement.map.view();
    for (int y = area.y; y < area.bottom(); ++y) {
        const Pixel* const map_row = map.row(floor_mod(y + displacement.offset.y, map.size.height));
        for (int x = area.x; x < area.right();) {
            const int column = floor_mod(x + displacement.offset.x, map.size.width);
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
    if (!displacement) return draw_content(filters, target);
    for_each_piece(target.clip(), displaced_piece, [&](Rect piece) {
        displace_piece(filters, *displacement, target.clipped(piece));
    });
}

/// Only the rows that the squares show are drawn.
void draw_mosaic(const Filters& filters, const Canvas& target) {
    const int side = filters.effects.mosaic;
    if (side == 1) return draw_displaced(filters, target);
    const Rect area = target.clip();
    const Rect viewport = filters.viewport;
    const auto middle = [side](int pixel, int begin, int end) {
        return std::clamp(pixel / side * side + side / 2, begin, end - 1);
    };
    std::array<int, filtered_piece.width> columns{};
    for (int i = 0; i < area.width; ++i)
        columns[i] = middle(area.x + i, viewport.x, viewport.right());

    const ImageView out = target.pixels();
    for (int y = area.y; y < area.bottom(); ++y) {
        Pixel* const row = out.row(y - area.y);
        if (y != area.y && y % side != 0) {
            std::copy_n(row - out.stride, area.width, row);
            continue;
        }
        const int shown = middle(y, viewport.y, viewport.bottom());
        Scratch<filtered_piece.width + widest_mosaic> scratch(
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

}  // namespace

int filter_spread(const Effects& effects) {
    const Point strength = effects.displacement ? effects.displacement->strength : Point{};
    return std::max(std::abs(strength.x), std::abs(strength.y)) + effects.mosaic - 1;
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
    Rect area = canvas.clip();
    if (effects.mask && !effects.mask->inverted) {
        area = area.intersected(Rect::at(effects.mask->position, effects.mask->picture.size()));
    }
    const Kernels& kernels = canvas.kernels();
    for_each_piece(area, filtered_piece, [&](Rect piece) {
        Scratch<filtered_piece.width * filtered_piece.height> scratch(piece);
        const Canvas aside = scratch.canvas(canvas);
        draw_mosaic(*this, aside);
        if (effects.wash.a != 0) {
            kernels.wash(aside.pixels(), effects.wash);
            aside.count(piece);
        }
        if (effects.dither) {
            kernels.dither(aside.pixels(), piece.origin(), nearest_colors, effects.dither->spread);
            aside.count(piece);
        }
        if (effects.mask) apply_mask(*effects.mask, aside);
        kernels.paint(canvas.clipped(piece).pixels(), aside.pixels().pixels, piece.width,
                      {.blend = blend});
        canvas.count(piece);
    });
}

}  // namespace rastile
