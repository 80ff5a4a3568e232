#include "ldtk/stacks.hpp"

#include <algorithm>

namespace rastile::ldtk {
namespace {

/// A stack has the tags of all its tiles; where they disagree, those of the front one come first.
void inherit_notes(std::map<std::uint32_t, TileInfo>& notes, std::uint32_t index,
                   const Piece& piece) {
    const Tileset& tileset = piece.atlas->tileset;
    const auto own = tileset.tiles.find(tile_id(piece.origin) - tileset.first_id);
    if (own == tileset.tiles.end()) return;
    TileInfo& info = notes[index];
    if (info.class_name.empty()) info.class_name = own->second.class_name;
    for (const Property& property : own->second.properties) {
        if (find_property(info.properties, property.name) == nullptr)
            info.properties.push_back(property);
    }
}

}  // namespace

Sprite Stacks::sprite_of(const Piece& piece) {
    const auto [x, y, width, height] = piece.source;
    Sprite& sprite = sprites_[{piece.atlas->uid, x, y, width, height}];
    if (sprite.empty()) sprite = Sprite(piece.atlas->image, piece.source);
    return sprite;
}

Tile Stacks::add(std::span<const Piece> pieces) {
    key_.assign(1, 0);
    for (const auto& [atlas, origin, source, offset, opacity] : pieces) {
        key_.insert(key_.end(), {atlas->uid, static_cast<int>(origin), source.x, source.y,
                                 source.width, source.height, offset.x, offset.y, opacity});
    }
    const auto [entry, is_new] = indices_.try_emplace(key_, parts_.size());
    const std::uint32_t index = entry->second;
    if (!is_new) return tileset_.first_id + index;

    std::vector<Tile>& origins = tileset_.stacks.emplace_back();
    for (const Piece& piece : pieces) {
        parts_[index].push_back(
            {sprite_of(piece), piece.offset, tile_flip(piece.origin), piece.opacity});
        if (tile_id(piece.origin) != 0) origins.push_back(piece.origin);
    }
    std::for_each(pieces.rbegin(), pieces.rend(),
                  [&](const Piece& piece) { inherit_notes(tileset_.tiles, index, piece); });
    return tileset_.first_id + index;
}

Tile Stacks::add(std::vector<int> key, Tile origin, const std::function<Sprite()>& draw) {
    key.insert(key.begin(), 1);
    auto entry = indices_.find(key);
    if (entry == indices_.end()) {
        const Sprite picture = draw();
        entry = indices_.emplace(std::move(key), parts_.size()).first;
        parts_[entry->second] = {{picture}};
        tileset_.stacks.emplace_back(origin != no_tile ? 1 : 0, origin);
    }
    return tileset_.first_id + entry->second;
}

std::optional<Tileset> Stacks::finish() && {
    if (parts_.empty()) return std::nullopt;
    tileset_.sheet =
        std::make_shared<const Sheet>(std::move(parts_), SheetOptions{.name = "stacks"});
    return std::move(tileset_);
}

}  // namespace rastile::ldtk
