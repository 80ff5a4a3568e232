#include "tile_words.hpp"

#include <fmt/core.h>

namespace rastile::golden {
namespace {

std::string plain_tile_words(SheetTile found, Tile tile) {
    if (found.sheet == nullptr) return "an unknown tile";
    std::string words = fmt::format("tile {} of \"{}\"", found.index, found.sheet->name());
    if (const Flip flip = tile_flip(tile); flip != Flip::none) {
        words +=
            fmt::format(", flipped {}{}{}", has(flip, Flip::horizontal) ? "H" : "",
                        has(flip, Flip::vertical) ? "V" : "", has(flip, Flip::diagonal) ? "D" : "");
    }
    return (tile & tile_turn_120) != 0 ? words + ", turned 120" : words;
}

std::string placing_words(const TilePart& part) {
    std::string words;
    if (part.offset != Point{})
        words += fmt::format(", moved ({}, {})", part.offset.x, part.offset.y);
    if (part.opacity != 255) words += fmt::format(", alpha {:.3g}", part.opacity / 255.0);
    return words;
}

/// Null unless the tile is one of a level's stacks.
const std::vector<Tile>* stack_of(SheetTile found, Tile tile, const Map* map) {
    const Tileset* tileset = map == nullptr ? nullptr : map->find_tileset(tile);
    if (tileset == nullptr || found.index >= tileset->stacks.size()) return nullptr;
    return &tileset->stacks[found.index];
}

}  // namespace

std::string tile_words(SheetTile found, Tile tile, const Map* map) {
    if (map == nullptr || map->editor == Editor::tiled) {
        return fmt::format("{} (gid {})", plain_tile_words(found, tile), tile_id(tile));
    }
    const std::vector<Tile>* stack = stack_of(found, tile, map);
    if (stack == nullptr) return plain_tile_words(found, tile);
    const std::span<const TilePart> parts = found.sheet->parts(found.index);
    std::string words;
    for (std::size_t n = 0; n < stack->size(); ++n) {
        words += (n == 0 ? "" : " + ") + plain_tile_words(map->find_tile((*stack)[n]), (*stack)[n]);
        if (parts.size() == stack->size()) words += placing_words(parts[n]);
    }
    if (!words.empty() || parts.empty()) return words;
    const Rect source = parts.front().sprite.source();
    return fmt::format("the picture at ({}, {})", source.x, source.y);
}

std::string tileset_name(SheetTile found, Tile tile, const Map* map) {
    if (const std::vector<Tile>* stack = stack_of(found, tile, map)) {
        found = stack->empty() ? SheetTile{} : map->find_tile(stack->back());
    }
    return found.sheet == nullptr ? "" : found.sheet->name();
}

std::string object_words(const MapObject& object) {
    const std::string& name = object.name.empty() ? object.class_name : object.name;
    return fmt::format("object {}{}", object.iid.empty() ? std::to_string(object.id) : object.iid,
                       name.empty() ? "" : " \"" + name + '"');
}

std::string map_path(const Map& map) {
    return map.world_name.empty() ? map.name : map.world_name + '/' + map.name;
}

}  // namespace rastile::golden
