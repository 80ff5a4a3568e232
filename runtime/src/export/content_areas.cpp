#include "export/content_areas.hpp"

#include <algorithm>
#include <cmath>

#include "tilemap/cell_store.hpp"
#include "tilemap/sheet_art.hpp"
#include "tilemap/tile_usage.hpp"

namespace rastile {
namespace {

Rect area_around(Vec2 least, Vec2 most, Vec2 margin) {
    const Point low = snap(least - margin);
    const Point high = snap(most + margin);
    return Rect::from_edges(low.x, low.y, high.x + 1, high.y + 1);
}

/// The furthest that a part of a tile is moved. A tile that is yet to be cut has no offset.
Point part_offset(const Sheet& sheet, std::uint32_t index) {
    Point furthest;
    if (!SheetArt::of(sheet).place(index).area.empty()) return furthest;
    for (const TilePart& part : sheet.parts(index)) {
        furthest = {std::max(furthest.x, std::abs(part.offset.x)),
                    std::max(furthest.y, std::abs(part.offset.y))};
    }
    return furthest;
}

/// How far beyond its cell a tile of the map can reach, however it is flipped or rotated.
double tile_reach(const Map& map) {
    const Size cell = map.projection.cell;
    const auto used = used_tiles(map);
    double reach = 0;
    for (std::size_t i = 0; i < used.size(); ++i) {
        if (used[i].empty()) continue;
        const Sheet& sheet = *map.tilesets[i].sheet;
        const Size tile = sheet.tile_size();
        const double scale =
            sheet.fit() == TileFit::natural ? 1 : std::max(cell.width, cell.height);
        for (const std::uint32_t index : used[i]) {
            const Point offset = Point{std::abs(sheet.offset().x), std::abs(sheet.offset().y)} +
                                 part_offset(sheet, index);
            reach = std::max(reach, scale * (offset.x + offset.y) + tile.width + tile.height);
        }
    }
    return reach + cell.width + cell.height;
}

/// How far from its anchor an object can draw.
double object_reach(const Map& map, const MapObject& object) {
    const Vec2 size{std::abs(object.size.x), std::abs(object.size.y)};
    double reach = (size.x + size.y) * (1 + std::abs(object.anchor.x) + std::abs(object.anchor.y));
    for (const Vec2 point : object.points)
        reach = std::max(reach, std::abs(point.x) + std::abs(point.y));
    reach += 2.0 * static_cast<double>(object.text.value.size()) * (object.text.pixel_size + 16);
    if (const Sheet* sheet = map.find_tile(object.tile).sheet) {
        // An offset grows with its object, and an LDtk entity's picture can be larger than it is.
        const Size tile = sheet->tile_size();
        reach +=
            (std::abs(sheet->offset().x) + std::abs(sheet->offset().y)) * std::max(size.x, size.y);
        if (map.editor == Editor::ldtk) reach += 9.0 * (tile.width + tile.height);
    }
    // A projection can stretch a shape.
    const Vec2 origin = map.to_pixels({});
    const Vec2 across = map.to_pixels({1, 0}) - origin;
    const Vec2 down = map.to_pixels({0, 1}) - origin;
    return 4 + reach * std::max({1.0, std::abs(across.x) + std::abs(across.y),
                                 std::abs(down.x) + std::abs(down.y)});
}

void add_layer_areas(const Map& map, const MapLayer& layer, double reach,
                     std::vector<Rect>& areas) {
    const Vec2 origin = to_vec2(map.position) + layer.offset;
    const auto add = [&](Rect pixels, Vec2 margin) {
        areas.push_back(area_around(origin + to_vec2(pixels.origin()),
                                    origin + to_vec2({pixels.right(), pixels.bottom()}), margin));
    };
    if (map.editor == Editor::ldtk && layer.kind == LayerKind::tiles) {
        add(map.pixel_bounds(),
            Vec2{reach + std::abs(layer.offset.x), reach + std::abs(layer.offset.y)});
    } else if (layer.tiles) {
        for (const Rect chunk : store_of(*layer.tiles).chunk_areas()) {
            add(map.pixel_bounds(chunk.intersected(layer.tiles->bounds())), {reach, reach});
        }
    }
    constexpr double endless = 4.0 * max_coordinate;
    if (!layer.image.empty()) {
        add(Rect::at({}, layer.image.size()),
            {layer.repeat_x ? endless : 1, layer.repeat_y ? endless : 1});
    }
    for (const MapObject& object : layer.objects) {
        const Vec2 anchor = origin + map.to_pixels(object.position);
        areas.push_back(area_around(anchor, anchor, Vec2{1, 1} * object_reach(map, object)));
    }
}

}  // namespace

std::vector<Rect> content_areas(const World& world, const PictureOptions& options) {
    // A tile's collision shapes can lie anywhere.
    if (options.collision) return {area_around({}, {}, Vec2{1, 1} * max_coordinate)};
    std::vector<Rect> areas;
    for (const Map& map : world.maps) {
        if (options.content.background) areas.push_back(map_bounds(map).moved(map.position));
        const double reach = tile_reach(map);
        for (const MapLayer& layer : map.layers) {
            if (shows_layer(options.content, layer)) add_layer_areas(map, layer, reach, areas);
        }
    }
    return areas;
}

std::vector<Point> squares_touched(std::span<const Rect> areas, Rect frame) {
    struct Run {
        int y, begin, end;
        auto operator<=>(const Run&) const = default;
    };
    std::vector<Run> runs;
    for (const Rect area : areas) {
        const Rect inside = area.intersected(frame).moved(-frame.origin());
        if (inside.empty()) continue;
        for (int y = inside.y / square_side; y < ceil_div(inside.bottom(), square_side); ++y) {
            runs.push_back({y, inside.x / square_side, ceil_div(inside.right(), square_side)});
        }
    }
    std::sort(runs.begin(), runs.end());
    std::vector<Point> squares;
    for (const auto [y, begin, end] : runs) {
        const bool continues = !squares.empty() && squares.back().y == y;
        for (int x = continues ? std::max(begin, squares.back().x + 1) : begin; x < end; ++x) {
            squares.push_back({x, y});
        }
    }
    return squares;
}

bool is_mostly_empty(Rect area, std::span<const Rect> content, std::int64_t most_pixels) {
    most_pixels = std::min(most_pixels, area.area() / 3);
    // Listing the squares must not itself cost the whole area.
    double overlapping = 0;
    for (const Rect part : content) {
        const Rect inside = part.intersected(area);
        if (inside.area() > most_pixels) return false;
        overlapping += 1.0 * (inside.width + square_side) * (inside.height + square_side);
    }
    return overlapping <= 256.0 * static_cast<double>(most_pixels) &&
           std::ssize(squares_touched(content, area)) * square_side * square_side <= most_pixels;
}

}  // namespace rastile
