#include "ldtk/stacks.hpp"

#include <algorithm>
#include <utility>

#include "ldtk/tile_animations.hpp"

namespace rastile::ldtk {
namespace {

std::uint32_t index_of_origin(const Piece& piece) {
    return tile_id(piece.origin) - piece.atlas->tileset.first_id;
}

/// A stack has the tags of all its tiles; where they disagree, those of the front one come first.
void inherit_notes(std::map<std::uint32_t, TileInfo>& notes, std::uint32_t index,
                   const Piece& piece) {
    const Tileset& tileset = piece.atlas->tileset;
    const auto own = tileset.tiles.find(index_of_origin(piece));
    if (own == tileset.tiles.end()) return;
    TileInfo& info = notes[index];
    if (info.class_name.empty()) info.class_name = own->second.class_name;
    for (const Property& property : own->second.properties) {
        if (find_property(info.properties, property.name) == nullptr)
            info.properties.push_back(property);
    }
}

/// Where one piece of a stack is in its animation.
struct PieceClock {
    std::size_t piece = 0;
    std::span<const TileFrame> frames;
    std::size_t frame = 0;
    int elapsed_ms = 0;

    [[nodiscard]] int left_ms() const { return frames[frame].duration_ms - elapsed_ms; }
    [[nodiscard]] bool is_at_start() const { return frame == 0 && elapsed_ms == 0; }

    void advance(int step_ms) {
        elapsed_ms += step_ms;
        if (left_ms() > 0) return;
        elapsed_ms = 0;
        frame = (frame + 1) % frames.size();
    }

    /// The same part of the frame's tile.
    [[nodiscard]] Piece shown(Piece still) const {
        const Atlas& atlas = *still.atlas;
        const std::uint32_t index = frames[frame].index;
        still.source =
            still.source.moved(atlas.corner_of(index) - atlas.corner_of(index_of_origin(still)));
        still.origin = make_tile(atlas.tileset.first_id + index, tile_flip(still.origin));
        return still;
    }
};

}  // namespace

Sprite Stacks::sprite_of(const Piece& piece) {
    const auto [x, y, width, height] = piece.source;
    Sprite& sprite = sprites_[{piece.atlas->uid, x, y, width, height}];
    if (sprite.empty()) sprite = Sprite(piece.atlas->image, piece.source);
    return sprite;
}

const std::vector<int>& Stacks::key_of(std::span<const Piece> pieces) {
    key_.assign(1, 0);
    for (const auto& [atlas, origin, source, offset, opacity] : pieces) {
        key_.insert(key_.end(), {atlas->uid, static_cast<int>(origin), source.x, source.y,
                                 source.width, source.height, offset.x, offset.y, opacity});
    }
    return key_;
}

std::uint32_t Stacks::append(std::span<const Piece> pieces) {
    const auto index = static_cast<std::uint32_t>(parts_.size());
    std::vector<Tile>& origins = tileset_.stacks.emplace_back();
    for (const Piece& piece : pieces) {
        parts_[index].push_back(
            {sprite_of(piece), piece.offset, tile_flip(piece.origin), piece.opacity});
        if (tile_id(piece.origin) != 0) origins.push_back(piece.origin);
    }
    return index;
}

/// A frame lasts until any piece advances, and the loop ends when all are at their start again.
std::vector<TileFrame> Stacks::add_frames(std::span<const Piece> pieces,
                                          const ChargeBytes& charge) {
    std::vector<PieceClock> clocks;
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        const auto frames = pieces[i].atlas->tileset.sheet->animation(index_of_origin(pieces[i]));
        if (!frames.empty()) clocks.push_back({i, frames});
    }
    if (clocks.empty()) return {};
    std::vector<TileFrame> frames;
    std::vector<Piece> shown(pieces.begin(), pieces.end());
    do {
        charge(std::ssize(pieces) * cost_of_a_piece);
        for (const PieceClock& clock : clocks)
            shown[clock.piece] = clock.shown(pieces[clock.piece]);
        const auto [entry, is_new] = frames_.try_emplace(key_of(shown));
        if (is_new) entry->second = append(shown);
        const int step_ms = std::ranges::min(clocks, {}, &PieceClock::left_ms).left_ms();
        frames.push_back({entry->second, step_ms});
        for (PieceClock& clock : clocks) clock.advance(step_ms);
    } while (frames.size() < most_frames && !std::ranges::all_of(clocks, &PieceClock::is_at_start));
    return frames;
}

Tile Stacks::add(std::span<const Piece> pieces, const ChargeBytes& charge) {
    if (const auto known = ids_.find(key_of(pieces)); known != ids_.end()) return known->second;
    std::vector<TileFrame> frames = add_frames(pieces, charge);
    const std::uint32_t index = append(pieces);
    if (!frames.empty()) animations_[index] = std::move(frames);
    std::for_each(pieces.rbegin(), pieces.rend(),
                  [&](const Piece& piece) { inherit_notes(tileset_.tiles, index, piece); });
    return ids_[key_of(pieces)] = tileset_.first_id + index;
}

Tile Stacks::add(std::vector<int> key, Tile origin, const std::function<Sprite()>& draw) {
    key.insert(key.begin(), 1);
    if (const auto known = ids_.find(key); known != ids_.end()) return known->second;
    const Sprite picture = draw();
    const auto index = static_cast<std::uint32_t>(parts_.size());
    parts_[index] = {{picture}};
    tileset_.stacks.emplace_back(origin != no_tile ? 1 : 0, origin);
    return ids_[std::move(key)] = tileset_.first_id + index;
}

std::optional<Tileset> Stacks::take_new() {
    if (parts_.empty()) return std::nullopt;
    tileset_.sheet = std::make_shared<const Sheet>(
        std::exchange(parts_, {}),
        SheetOptions{.name = "stacks", .animations = std::exchange(animations_, {})});
    frames_.clear();
    return std::exchange(tileset_,
                         Tileset{.first_id = tileset_.first_id + tileset_.sheet->index_end()});
}

}  // namespace rastile::ldtk
