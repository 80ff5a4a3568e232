#include "tile_words.hpp"

#include <fmt/core.h>

namespace rastile::golden {
namespace {

std::string flip_words(Flip flip) {
    if (flip == Flip::none) return "";
    return fmt::format(", flipped {}{}{}", has(flip, Flip::horizontal) ? "H" : "",
                       has(flip, Flip::vertical) ? "V" : "", has(flip, Flip::diagonal) ? "D" : "");
}

std::string part_words(const TilePart& part, const Sheet& sheet, Flip flip) {
    const Rect source = part.sprite.source();
    std::string words = fmt::format("tile at ({}, {}) of \"{}\"{}", source.x, source.y,
                                    sheet.name(), flip_words(compose(part.flip, flip)));
    if (part.offset != Point{})
        words += fmt::format(", moved ({}, {})", part.offset.x, part.offset.y);
    if (part.opacity != 255) words += fmt::format(", alpha {:.2g}", part.opacity / 255.0);
    return words;
}

}  // namespace

std::string tile_words(SheetTile found, Tile tile, Editor editor) {
    if (editor == Editor::tiled) {
        return fmt::format("tile {} of \"{}\"{}{} (gid {})", found.index, found.sheet->name(),
                           flip_words(tile_flip(tile)),
                           (tile & tile_turn_120) != 0 ? ", turned 120" : "", tile_id(tile));
    }
    std::string words;
    for (const TilePart& part : found.sheet->parts(found.index)) {
        words += (words.empty() ? "" : " + ") + part_words(part, *found.sheet, tile_flip(tile));
    }
    return words;
}

std::string object_words(const MapObject& object) {
    const std::string& name = object.name.empty() ? object.class_name : object.name;
    return fmt::format("object {}{}", object.iid.empty() ? std::to_string(object.id) : object.iid,
                       name.empty() ? "" : " \"" + name + '"');
}

}  // namespace rastile::golden
