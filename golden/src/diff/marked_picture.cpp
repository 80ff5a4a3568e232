#include <rastile/golden/compare.hpp>
#include <rastile/golden/map_diff.hpp>
#include <rastile/raster/painter.hpp>

#include "golden/picture_limit.hpp"
#include "runtime/picture_source.hpp"
#include "tile_words.hpp"

namespace rastile::golden {
namespace {

/// How far each map lies in the picture from where its file puts it.
std::map<std::string, Point> shifts_in_picture(const World& world) {
    World spread = world;
    spread_worlds(spread);
    std::map<std::string, Point> shifts;
    for (std::size_t n = 0; n < world.maps.size(); ++n) {
        shifts[map_path(world.maps[n])] = spread.maps[n].position - world.maps[n].position;
    }
    return shifts;
}

void outline_area(const Painter& painter, Rect area, Color color) {
    painter.fill({area.x - 1, area.y - 1, area.width + 2, 1}, color);
    painter.fill({area.x - 1, area.bottom(), area.width + 2, 1}, color);
    painter.fill({area.x - 1, area.y, 1, area.height}, color);
    painter.fill({area.right(), area.y, 1, area.height}, color);
}

Image picture_within(MapPicture& picture, Rect area) {
    if (picture.area() == area) return picture.image();
    Image image(area.size());
    Painter(image).copy(picture.image(), picture.area().origin() - area.origin());
    return image;
}

}  // namespace

Image marked_picture(const World& before, const World& after, std::span<const Change> changes,
                     const LoadOptions& load, const RenderOptions& render) {
    return marked_picture_with(before, after, changes,
                               {.content = {.entities = true}, .load = load, .render = render});
}

Image marked_picture_with(const World& before, const World& after, std::span<const Change> changes,
                          PictureOptions options) {
    options.scale = 1;
    options.tile_size = options.fit_size = 0;
    MapPicture old_picture(before.maps.empty() ? after : before, options);
    MapPicture new_picture(after.maps.empty() ? before : after, options);
    const Rect area = old_picture.area().united(new_picture.area());
    check_fits_in_memory(area.size(), options.load.limits, after.file);

    const Image now = after.maps.empty() ? Image(area.size()) : picture_within(new_picture, area);
    const Difference difference(
        before.maps.empty() ? Image(area.size()) : picture_within(old_picture, area), now);
    Image marked = difference.picture(now);
    for (int y = 0; y < now.height(); ++y) {
        for (int x = 0; x < now.width(); ++x) {
            if (difference.at({x, y})) marked.at(x, y) = now.at(x, y) | 0xFF000000;
        }
    }
    const Painter painter(marked, options.render.simd);
    for (const Region& region : difference.regions()) {
        outline_area(painter, region.bounds, Color::rgb(0xFFD400));
    }
    std::map<std::string, Point> shifts = shifts_in_picture(after);
    for (const Change& change : changes) {
        if (change.area.empty()) continue;
        outline_area(painter, change.area.moved(shifts[change.map] - area.origin()),
                     unpremultiply(difference_color));
    }
    return marked;
}

}  // namespace rastile::golden
