#include "scene/placement/background.hpp"

#include <rastile/runtime/map_placement.hpp>

#include <algorithm>

#include "scene/placement/object_sprites.hpp"

namespace rastile {
namespace {

/// Covers `area` with copies of `pattern`, one of which has its corner at `phase`.
void cover_with_pattern(std::vector<Actor>& actors, Rect area, ConstImageView pattern,
                        Point phase) {
    // Copies are joined into a block first, so that a small pattern makes few actors.
    constexpr int block_side = 512;
    constexpr int longest_side = 1 << 17;
    const auto [width, height] = pattern.size;
    area = area.intersected(Rect::at(area.origin(), {longest_side, longest_side}));
    Image block({std::min(area.width, ceil_div(block_side, width) * width),
                 std::min(area.height, ceil_div(block_side, height) * height)});
    const Point skip = area.origin() - phase;
    for (int y = 0; y < block.height(); ++y) {
        const Pixel* row = pattern.row(floor_mod(y + skip.y, height));
        for (int x = 0; x < block.width(); ++x) block.at(x, y) = row[floor_mod(x + skip.x, width)];
    }
    const Sprite whole(std::move(block));
    for (int y = area.y; y < area.bottom(); y += whole.size().height) {
        for (int x = area.x; x < area.right(); x += whole.size().width) {
            const Size part = area.intersected(Rect::at({x, y}, whole.size())).size();
            actors.push_back(
                {.sprite = part == whole.size() ? whole : Sprite(whole.image(), Rect::at({}, part)),
                 .position = to_vec2({x, y})});
        }
    }
}

}  // namespace

std::vector<Actor> background_actors(const Map& map) {
    std::vector<Actor> actors;
    const Rect area = map_bounds(map);
    if (area.empty()) return actors;
    if (map.background) {
        cover_with_pattern(actors, area, Image({1, 1}, premultiply(*map.background)), {});
    }
    const Backdrop& backdrop = map.backdrop;
    if (backdrop.image.size().empty()) return actors;
    const Point corner = nearest_pixel(backdrop.position);
    if (backdrop.repeat) {
        cover_with_pattern(actors, area, backdrop.image.view(), corner);
    } else {
        actors.push_back(
            {.sprite = backdrop.image, .position = to_vec2(corner), .scale = backdrop.scale});
    }
    return actors;
}

}  // namespace rastile
