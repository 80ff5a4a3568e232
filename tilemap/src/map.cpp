#include <rastile/tilemap/map.hpp>

#include <algorithm>

namespace rastile {
namespace {

template <class Matches>
const MapObject* first_object(const Map& map, const Matches& matches) {
    for (const MapLayer& layer : map.layers) {
        const auto found = std::find_if(layer.objects.begin(), layer.objects.end(), matches);
        if (found != layer.objects.end()) return &*found;
    }
    return nullptr;
}

int isometric_origin(const Projection& projection) {
    return projection.isometric_rows * projection.cell.width / 2;
}

Rect isometric_bounds(const Projection& projection, Rect cells) {
    const auto [width, height] = projection.cell;
    const int side = cells.width + cells.height;
    return {(cells.x - cells.bottom()) * width / 2 + isometric_origin(projection),
            (cells.x + cells.y) * height / 2, side * width / 2, side * height / 2};
}

/// For stagger axis y; the other is its transpose. A single row has no shifted neighbour.
Rect staggered_bounds(Size cell, int side, Rect cells, bool first_is_shifted) {
    const int half_width = cell.width / 2;
    const int slope = (cell.height - side) / 2;
    const bool several = cells.height > 1;
    return {(2 * cells.x + (first_is_shifted && !several ? 1 : 0)) * half_width,
            cells.y * (slope + side), (2 * cells.width + (several ? 1 : 0)) * half_width,
            cells.height * (slope + side) + slope};
}

Rect staggered_bounds(const Projection& projection, Rect cells) {
    const int side = projection.orientation == Orientation::hexagonal ? projection.hex_side : 0;
    const bool transposed = projection.stagger_axis == StaggerAxis::x;
    const Flip flip = transposed ? Flip::diagonal : Flip::none;
    cells = flipped(cells, {}, flip);
    const bool shifted = ((cells.y & 1) != 0) == (projection.stagger_index == StaggerIndex::odd);
    return flipped(staggered_bounds(flipped(projection.cell, flip), side, cells, shifted), {},
                   flip);
}

Rect sheared_bounds(Size cell, Point skew, Rect cells) {
    const auto [left, right] = std::minmax({cells.y * skew.x, cells.bottom() * skew.x});
    const auto [top, bottom] = std::minmax({cells.x * skew.y, cells.right() * skew.y});
    return Rect::from_edges(cells.x * cell.width + left, cells.y * cell.height + top,
                            cells.right() * cell.width + right,
                            cells.bottom() * cell.height + bottom);
}

}  // namespace

Rect MapObject::box() const noexcept {
    const Point extent = nearest_pixel(size);
    return Rect::at(nearest_pixel(position - Vec2{size.x * anchor.x, size.y * anchor.y}),
                    {extent.x, extent.y});
}

std::string MapLayer::path() const {
    std::string folders;
    for (const std::string& group : groups) folders += group + '/';
    return folders + name;
}

bool MapLayer::is_called(std::string_view wanted) const noexcept {
    if (wanted == name) return true;
    for (const std::string& group : groups) {
        if (!wanted.starts_with(group) || !wanted.substr(group.size()).starts_with('/'))
            return false;
        wanted.remove_prefix(group.size() + 1);
    }
    return wanted == name;
}

const Map* World::find_map(std::string_view name) const {
    for (const Map& map : maps) {
        if (map.name == name || (map.iid == name && !name.empty())) return &map;
    }
    return nullptr;
}

std::pair<const Map*, const MapObject*> World::find_entity(std::string_view iid) const {
    const auto has_it = [&](const MapObject& object) { return object.iid == iid && !iid.empty(); };
    for (const Map& map : maps) {
        if (const MapObject* entity = first_object(map, has_it)) return {&map, entity};
    }
    return {};
}

const MapLayer* Map::find_layer(std::string_view layer_name) const {
    for (const MapLayer& layer : layers) {
        if (layer.is_called(layer_name)) return &layer;
    }
    return nullptr;
}

const MapObject* Map::find_object(std::string_view object_name) const {
    return first_object(*this, [&](const MapObject& object) { return object.name == object_name; });
}

const MapObject* Map::find_object(std::int64_t id) const {
    if (id == 0) return nullptr;
    return first_object(*this, [&](const MapObject& object) { return object.id == id; });
}

std::vector<const MapObject*> Map::objects_of_class(std::string_view wanted) const {
    std::vector<const MapObject*> found;
    for (const MapLayer& layer : layers) {
        for (const MapObject& object : layer.objects) {
            if (object.class_name == wanted) found.push_back(&object);
        }
    }
    return found;
}

const Tileset* Map::find_tileset(Tile tile) const {
    const auto after = std::upper_bound(
        tilesets.begin(), tilesets.end(), tile_id(tile),
        [](std::uint32_t id, const Tileset& tileset) { return id < tileset.first_id; });
    if (after == tilesets.begin()) return nullptr;
    const Tileset& tileset = *std::prev(after);
    const bool holds = tileset.sheet && tileset.sheet->contains(tile_id(tile) - tileset.first_id);
    return holds ? &tileset : nullptr;
}

SheetTile Map::find_tile(Tile tile) const {
    const Tileset* tileset = find_tileset(tile);
    if (tileset == nullptr) return {};
    return {tileset->sheet.get(), tile_id(tile) - tileset->first_id};
}

const TileInfo* Map::find_tile_info(Tile tile) const {
    const Tileset* tileset = find_tileset(tile);
    if (tileset == nullptr) return nullptr;
    const auto found = tileset->tiles.find(tile_id(tile) - tileset->first_id);
    return found != tileset->tiles.end() ? &found->second : nullptr;
}

Vec2 Map::to_pixels(Vec2 stored) const noexcept {
    const auto [width, height] = projection.cell;
    if (projection.orientation == Orientation::isometric) {
        const Vec2 cell{stored.x / height, stored.y / height};
        return {(cell.x - cell.y) * width / 2 + isometric_origin(projection),
                (cell.x + cell.y) * height / 2};
    }
    if (projection.orientation != Orientation::oblique) return stored;
    return {stored.x + stored.y * projection.skew.x / height,
            stored.y + stored.x * projection.skew.y / width};
}

Rect Map::pixel_bounds() const noexcept {
    return editor == Editor::ldtk ? Rect::at({}, pixel_size) : pixel_bounds(Rect::at({}, size));
}

Rect Map::pixel_bounds(Rect cells) const noexcept {
    switch (projection.orientation) {
        case Orientation::isometric: return isometric_bounds(projection, cells);
        case Orientation::staggered:
        case Orientation::hexagonal: return staggered_bounds(projection, cells);
        case Orientation::oblique: return sheared_bounds(projection.cell, projection.skew, cells);
        case Orientation::orthogonal: break;
    }
    return sheared_bounds(projection.cell, {}, cells);
}

}  // namespace rastile
