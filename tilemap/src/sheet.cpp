#include <rastile/core/diagnostic.hpp>
#include <rastile/tilemap/sheet.hpp>
#include <rastile/tilemap/tile.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <utility>

namespace rastile {
namespace {

int tiles_along(int image_length, int tile_length, const SheetGrid& grid) {
    const std::int64_t room = std::int64_t{image_length} - grid.margin + grid.spacing;
    return static_cast<int>(
        std::max<std::int64_t>(0, room / (std::int64_t{tile_length} + grid.spacing)));
}

}  // namespace

Sheet::Sheet(std::shared_ptr<const Image> image, SheetGrid grid, SheetOptions options)
    : options_(std::move(options)), image_(std::move(image)), grid_(grid) {
    if (!image_) throw Error("bad-argument", "a sheet's image is null", "load the image first");
    if (grid.tile.empty() || grid.margin < 0 || grid.spacing < 0) {
        throw Error("bad-argument",
                    fmt::format("a sheet cannot have tiles of {} x {}, margin {} and spacing {}",
                                grid.tile.width, grid.tile.height, grid.margin, grid.spacing),
                    "give a positive tile size, and a margin and spacing of 0 or more");
    }
    columns_ = tiles_along(image_->width(), grid.tile.width, grid);
    const std::int64_t rows = tiles_along(image_->height(), grid.tile.height, grid);
    index_end_ = static_cast<std::uint32_t>(std::min<std::int64_t>(columns_ * rows, max_tile_id));
    check_animations();
}

Sheet::Sheet(std::map<std::uint32_t, TileParts> tiles, SheetOptions options)
    : options_(std::move(options)), tiles_(std::move(tiles)) {
    for (const auto& [index, parts] : tiles_) {
        if (index >= max_tile_id) {
            throw Error("bad-argument", fmt::format("the tile index {} is too high", index),
                        fmt::format("keep indices below {}", max_tile_id));
        }
        index_end_ = index + 1;
        if (parts.empty()) continue;
        const Size size = parts.front().sprite.size();
        grid_.tile = {std::max(grid_.tile.width, size.width),
                      std::max(grid_.tile.height, size.height)};
    }
    check_animations();
}

void Sheet::check_animations() const {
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

bool Sheet::contains(std::uint32_t index) const {
    return image_ ? index < index_end_ : tiles_.contains(index);
}

std::vector<std::uint32_t> Sheet::indices() const {
    std::vector<std::uint32_t> all(image_ ? index_end_ : 0);
    std::iota(all.begin(), all.end(), 0);
    if (image_) return all;
    for (const auto& tile : tiles_) all.push_back(tile.first);
    return all;
}

std::span<const TilePart> Sheet::parts(std::uint32_t index) const {
    if (!contains(index)) return {};
    const std::lock_guard lock(mutex_);
    if (const auto found = tiles_.find(index); found != tiles_.end()) return found->second;
    const auto start = [&](std::int64_t place, int tile_length) {
        return static_cast<int>(grid_.margin + place * (std::int64_t{tile_length} + grid_.spacing));
    };
    const Point corner{start(index % columns_, grid_.tile.width),
                       start(index / columns_, grid_.tile.height)};
    return tiles_[index] = {TilePart{Sprite(image_, Rect::at(corner, grid_.tile))}};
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
