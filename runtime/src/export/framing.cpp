#include "export/framing.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "export/content_areas.hpp"

namespace rastile {
namespace {

Point rounded_up(Vec2 position) {
    return -snap(position * -1);
}

/// Hidden layers count, so that hiding one does not move the others.
Rect widened_for_layers(Rect area, const Map& map) {
    Point least = area.origin();
    Point most{area.right(), area.bottom()};
    Rect shifts{0, 0, 1, 1};
    for (const MapLayer& layer : map.layers) {
        const Point low = snap(layer.offset);
        const Size image = layer.image.size();
        const Point high = rounded_up(layer.offset + to_vec2({image.width, image.height}));
        if (layer.kind == LayerKind::tiles) {
            shifts = shifts.united(Rect::from_edges(low.x, low.y, high.x + 1, high.y + 1));
        }
        if (layer.kind != LayerKind::image) continue;
        if (!layer.repeat_x) least.x = std::min(least.x, low.x), most.x = std::max(most.x, high.x);
        if (!layer.repeat_y) least.y = std::min(least.y, low.y), most.y = std::max(most.y, high.y);
    }
    return Rect::from_edges(least.x + shifts.x, least.y + shifts.y, most.x + shifts.right() - 1,
                            most.y + shifts.bottom() - 1);
}

Rect chosen_region(Rect whole, Rect region, const std::string& file) {
    const Rect inside = Rect::at({}, whole.size()).intersected(region);
    if (!inside.empty()) return inside.moved(whole.origin());
    throw Error("bad-region",
                fmt::format("the region {},{},{},{} has no pixel of the {} x {} picture", region.x,
                            region.y, region.width, region.height, whole.width, whole.height),
                "give x, y, width and height in pixels of the unscaled picture", {file},
                Failure::cannot_run);
}

Vec2 scale_factors(Size size, Size cell, const PictureOptions& options) {
    if (options.fit_size > 0) {
        return Vec2{1, 1} *
               std::min(1.0, 1.0 * options.fit_size / std::max(size.width, size.height));
    }
    if (options.tile_size > 0 && !cell.empty()) {
        return {1.0 * options.tile_size / cell.width, 1.0 * options.tile_size / cell.height};
    }
    if (options.scale >= 1e-9) return {options.scale, options.scale};
    throw Error("bad-argument", "the scale is not above 0", "give a scale such as 0.5 or 2", {},
                Failure::cannot_run);
}

/// The width is bounded on its own, since the memory for a strip follows it.
void check_picture_size(Vec2 size, std::string_view stage, const Limits& limits,
                        const std::string& file) {
    const auto widest =
        std::clamp<std::int64_t>(limits.output_pixels >> 12, 1 << 20, max_coordinate);
    const bool too_long = size.x > static_cast<double>(widest) || size.y > max_coordinate;
    if (!too_long && size.x * size.y <= static_cast<double>(limits.output_pixels)) return;
    throw Error("limit-exceeded",
                fmt::format("the picture would be {:.0f} x {:.0f} pixels{}, past the limit of {}",
                            size.x, size.y, stage,
                            too_long ? fmt::format("{} x {}", widest, max_coordinate)
                                     : fmt::format("{} in all", limits.output_pixels)),
                "draw a part with --region, or raise the limit with --max-output-pixels", {file});
}

}  // namespace

Rect picture_area(const World& world) {
    if (world.maps.size() == 1) {
        // A world of one map is still a world: it has a file of its own.
        const Map& map = world.maps.front();
        if (map.editor == Editor::tiled && (world.file.empty() || world.file == map.file)) {
            return widened_for_layers(map_bounds(map), map).moved(map.position);
        }
    }
    Rect area;
    for (const Map& map : world.maps) area = area.united(map_bounds(map).moved(map.position));
    return area;
}

Framing frame_picture(Rect whole, Size cell, const PictureOptions& options, const std::string& file,
                      const std::function<std::vector<Rect>()>& content) {
    if (whole.empty()) {
        throw Error("empty-picture", "there is nothing to draw: the picture would have no pixels",
                    "give the map a width and a height, or the world a map", {file});
    }
    const Rect area = options.region ? chosen_region(whole, *options.region, file) : whole;
    const Vec2 factor = scale_factors(area.size(), cell, options);
    const Vec2 size{std::max(1.0, std::floor(area.width * factor.x)),
                    std::max(1.0, std::floor(area.height * factor.y))};
    check_picture_size(size, "", options.load.limits, file);
    // All that is scaled down is drawn first, and takes its time.
    Limits drawn = options.load.limits;
    drawn.output_pixels = std::max(drawn.output_pixels, Limits{}.output_pixels);
    const bool is_sparse = content && factor.x < 1 && factor.y < 1 &&
                           is_mostly_empty(area, content(), drawn.output_pixels);
    if (!is_sparse)
        check_picture_size(to_vec2({area.width, area.height}), " before scaling", drawn, file);

    const auto axis = [&](int length, double scale) {
        const bool shrinks = options.smoothing == Smoothing::shrinking && scale < 1;
        return AxisScale{length, scale, shrinks || options.smoothing == Smoothing::always};
    };
    return {area,
            {snap(size.x), snap(size.y)},
            axis(area.width, factor.x),
            axis(area.height, factor.y),
            is_sparse};
}

}  // namespace rastile
