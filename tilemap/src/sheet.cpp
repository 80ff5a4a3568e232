#include <rastile/core/diagnostic.hpp>
#include <rastile/tilemap/sheet.hpp>
#include <rastile/tilemap/tile.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "tilemap/sheet_art.hpp"

namespace rastile {
namespace {

std::unique_ptr<SheetArt> art_of_grid(std::shared_ptr<const Image> image, SheetGrid grid) {
    if (!image) throw Error("bad-argument", "a sheet's image is null", "load the image first");
    return std::make_unique<SheetArt>(std::make_shared<LazyImage>(std::move(image)), grid);
}

}  // namespace

Sheet::Sheet(std::shared_ptr<const Image> image, SheetGrid grid, SheetOptions options)
    : Sheet(art_of_grid(std::move(image), grid), std::move(options)) {}

Sheet::Sheet(std::map<std::uint32_t, TileParts> tiles, SheetOptions options)
    : Sheet(std::make_unique<SheetArt>(std::move(tiles)), std::move(options)) {}

Sheet::Sheet(std::unique_ptr<SheetArt> art, SheetOptions options)
    : options_(std::move(options)),
      art_(std::move(art)),
      tile_size_(art_->tile_size()),
      index_end_(art_->index_end()) {
    for (const auto& [index, frames] : options_.animations) {
        for (const TileFrame& frame : frames) {
            if (contains(frame.index) && frame.duration_ms >= 0) continue;
            throw Error("bad-animation",
                        fmt::format("the animation of tile {} shows tile {} for {} ms", index,
                                    frame.index, frame.duration_ms),
                        "name a tile of the same sheet, for 0 ms or more");
        }
    }
}

Sheet::~Sheet() = default;

bool Sheet::contains(std::uint32_t index) const {
    return art_->contains(index);
}

std::vector<std::uint32_t> Sheet::indices() const {
    return art_->indices();
}

std::span<const TilePart> Sheet::parts(std::uint32_t index) const {
    return art_->parts(index);
}

Sprite Sheet::sprite(std::uint32_t index) const {
    if (!contains(index)) {
        throw Error(
            "unknown-tile", fmt::format("the sheet has no tile with the index {}", index),
            fmt::format("indices count from 0, and this sheet's end before {}", index_end_));
    }
    const std::span<const TilePart> all = parts(index);
    return all.empty() ? Sprite() : all.front().sprite;
}

std::span<const TileFrame> Sheet::animation(std::uint32_t index) const {
    const auto found = options_.animations.find(index);
    if (found == options_.animations.end()) return {};
    return found->second;
}

SheetTile find_tile(std::span<const SheetSlot> slots, Tile tile) {
    const std::uint32_t id = tile_id(tile);
    const auto after = std::upper_bound(
        slots.begin(), slots.end(), id,
        [](std::uint32_t wanted, const SheetSlot& slot) { return wanted < slot.first_id; });
    if (after == slots.begin()) return {};
    const SheetSlot& slot = *std::prev(after);
    const std::uint32_t index = id - slot.first_id;
    return slot.sheet->contains(index) ? SheetTile{slot.sheet.get(), index} : SheetTile{};
}

}  // namespace rastile
