#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <span>
#include <utility>

#include "core/spelling.hpp"
#include "tilemap/tile_usage.hpp"
#include "validate/checks.hpp"

namespace rastile::validation {
namespace {

/// The map's extent in the coordinates that objects are stored in.
Size stored_extent(const Map& map) {
    const Size cell = map.projection.cell;
    switch (map.projection.orientation) {
        case Orientation::isometric:
            return {snap(1.0 * map.size.width * cell.height),
                    snap(1.0 * map.size.height * cell.height)};
        case Orientation::oblique:
            return {map.size.width * cell.width, map.size.height * cell.height};
        default: return map.pixel_bounds().size();
    }
}

bool touches_extent(const MapObject& object, Vec2 offset, Size extent) {
    const auto [width, height] = object.size;
    const std::array<Vec2, 4> box{{{0, 0}, {width, 0}, {0, height}, {width, height}}};
    const Vec2 anchor{object.anchor.x * width, object.anchor.y * height};
    Vec2 low{1e300, 1e300};
    Vec2 high = low * -1;
    for (const Vec2 corner : object.points.empty() ? std::span<const Vec2>(box) : object.points) {
        const Vec2 point = object.position + offset + rotated(corner - anchor, object.rotation);
        low = {std::min(low.x, point.x), std::min(low.y, point.y)};
        high = {std::max(high.x, point.x), std::max(high.y, point.y)};
    }
    // Walls and triggers are often laid just along an edge, on purpose.
    return high.x >= 0 && high.y >= 0 && low.x <= extent.width && low.y <= extent.height;
}

void check_objects_inside(const Map& map, Reading& reading) {
    const Size extent = stored_extent(map);
    if (map.infinite || extent.empty()) return;
    const bool is_isometric = map.projection.orientation == Orientation::isometric;
    for (const MapLayer& layer : map.layers) {
        // Parallax brings what lies outside into view.
        if (layer.parallax != Vec2{1, 1}) continue;
        for (const MapObject& object : layer.objects) {
            if (touches_extent(object, is_isometric ? Vec2{} : layer.offset, extent)) continue;
            reading.warning(
                "object-outside", place_of(map, layer, object),
                fmt::format("the object at ({}, {}) lies wholly outside the map's {} x {} pixels",
                            object.position.x, object.position.y, extent.width, extent.height),
                "move it inside, or delete it");
        }
    }
}

void check_tilesets_used(const Map& map, Reading& reading) {
    // An LDtk project's tilesets belong to no one level.
    if (map.editor != Editor::tiled) return;
    const auto used = used_tiles(map);
    for (std::size_t i = 0; i < used.size(); ++i) {
        const Tileset& tileset = map.tilesets[i];
        if (!used[i].empty() || !tileset.sheet || tileset.line == 0) continue;
        reading.warning(
            "unused-tileset",
            [&] {
                return Location{map.file.string(), tileset.line};
            },
            fmt::format("no cell or object uses the tileset {}", in_quotes(tileset.sheet->name())),
            "remove it from the map, so that its images need not be loaded");
    }
}

struct PlacedArea {
    const Map* map;
    Rect area;
};

void report_overlap(const World& world, PlacedArea one, PlacedArea other, Reading& reading) {
    if (one.map < other.map) std::swap(one, other);
    const Rect shared = one.area.intersected(other.area);
    const auto where = [&] {
        return one.map->world_line != 0 ? Location{world.file.string(), one.map->world_line}
                                        : Location{one.map->file.string(), one.map->line};
    };
    reading.warning(
        "maps-overlap", where,
        fmt::format("{} overlaps {} by {} x {} pixels at ({}, {})", in_quotes(one.map->name),
                    in_quotes(other.map->name), shared.width, shared.height, shared.x, shared.y),
        "move one of the two in the world");
}

/// Sweeps from left to right. The areas that the line has met are kept apart, ordered by their
/// tops.
void check_apart(const World& world, std::vector<PlacedArea> areas, Reading& reading) {
    std::stable_sort(areas.begin(), areas.end(),
                     [](const PlacedArea& a, const PlacedArea& b) { return a.area.x < b.area.x; });
    std::map<int, PlacedArea> met;
    for (const PlacedArea& next : areas) {
        const PlacedArea* clash = nullptr;
        for (auto end = met.lower_bound(next.area.bottom());
             end != met.begin() && clash == nullptr;) {
            const auto above = std::prev(end);
            if (above->second.area.bottom() <= next.area.y) break;
            if (above->second.area.right() > next.area.x) {
                clash = &above->second;
            } else {
                met.erase(above);
            }
        }
        if (clash != nullptr) {
            report_overlap(world, next, *clash, reading);
        } else {
            met.emplace(next.area.y, next);
        }
    }
}

void check_maps_apart(const World& world, Reading& reading) {
    if (world.maps.size() < 2) return;
    std::map<std::pair<std::string, int>, std::vector<PlacedArea>> planes;
    for (const Map& map : world.maps) {
        // Maps of the other orientations interlock, so their rectangles overlap by design.
        if (map.projection.orientation != Orientation::orthogonal) continue;
        const Rect area = occupied_pixels(map).moved(map.position);
        if (!area.empty()) planes[{map.world_name, map.depth}].push_back({&map, area});
    }
    for (auto& [plane, areas] : planes) check_apart(world, std::move(areas), reading);
}

}  // namespace

void check_layout(const World& world, const UnreadParts& unread, Reading& reading) {
    for (const Map& map : world.maps) {
        check_objects_inside(map, reading);
        if (unread.has_every_tile(map)) check_tilesets_used(map, reading);
    }
    check_maps_apart(world, reading);
}

}  // namespace rastile::validation
