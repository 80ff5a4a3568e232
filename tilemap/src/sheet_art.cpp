#include "tilemap/sheet_art.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <numeric>
#include <utility>

#include "core/attempt.hpp"

namespace rastile {
namespace {

Size marker_size(Size wanted) {
    constexpr int longest = 2048;
    return {std::clamp(wanted.width, 1, longest), std::clamp(wanted.height, 1, longest)};
}

}  // namespace

Image marker_image(Size size) {
    constexpr Pixel ink = 0xFFFF00FF;
    constexpr Pixel wash = 0x40400040;
    Image image(marker_size(size), wash);
    const int right = image.width() - 1;
    const int bottom = image.height() - 1;
    const int steps = std::max({right, bottom, 1});
    for (int step = 0; step <= steps; ++step) {
        const int x = step * right / steps;
        const int y = step * bottom / steps;
        for (const Point at :
             {Point{x, 0}, {x, bottom}, {0, y}, {right, y}, {x, y}, {x, bottom - y}}) {
            image.at(at.x, at.y) = ink;
        }
    }
    return image;
}

Size tiles_in(Size image, SheetGrid grid) noexcept {
    const auto along = [&](std::int64_t image_length, std::int64_t tile_length) {
        const std::int64_t room = image_length - grid.margin + grid.spacing;
        return static_cast<int>(std::max<std::int64_t>(0, room / (tile_length + grid.spacing)));
    };
    return {along(image.width, grid.tile.width), along(image.height, grid.tile.height)};
}

SheetArt::SheetArt(std::shared_ptr<const LazyImage> image, SheetGrid grid)
    : image_(std::move(image)), grid_(grid), tile_size_(grid.tile) {
    if (grid.tile.empty() || grid.margin < 0 || grid.spacing < 0) {
        throw Error("bad-argument",
                    fmt::format("a sheet cannot have tiles of {} x {}, margin {} and spacing {}",
                                grid.tile.width, grid.tile.height, grid.margin, grid.spacing),
                    "give a positive tile size, and a margin and spacing of 0 or more");
    }
    const Size count = tiles_in(image_->size(), grid);
    columns_ = count.width;
    index_end_ = static_cast<std::uint32_t>(std::min<std::int64_t>(count.area(), max_tile_id));
}

SheetArt::SheetArt(Size tile, std::uint32_t count)
    : grid_{marker_size(tile)}, tile_size_(grid_.tile), index_end_(count) {}

SheetArt::SheetArt(std::map<std::uint32_t, TilePlace> places) : places_(std::move(places)) {
    for (const auto& [index, place] : places_) include(index, place.area.size());
}

SheetArt::SheetArt(std::map<std::uint32_t, TileParts> tiles) : tiles_(std::move(tiles)) {
    for (const auto& [index, parts] : tiles_) {
        include(index, parts.empty() ? Size{} : parts.front().sprite.size());
        places_.emplace_hint(places_.end(), index, TilePlace{});
    }
}

void SheetArt::include(std::uint32_t index, Size size) {
    if (index >= max_tile_id) {
        throw Error("bad-argument", fmt::format("the tile index {} is too high", index),
                    fmt::format("keep indices below {}", max_tile_id));
    }
    index_end_ = index + 1;
    tile_size_ = {std::max(tile_size_.width, size.width), std::max(tile_size_.height, size.height)};
}

bool SheetArt::contains(std::uint32_t index) const {
    return is_grid() ? index < index_end_ : places_.contains(index);
}

std::vector<std::uint32_t> SheetArt::indices() const {
    std::vector<std::uint32_t> all(is_grid() ? index_end_ : 0);
    std::iota(all.begin(), all.end(), 0);
    for (const auto& tile : places_) all.push_back(tile.first);
    return all;
}

TilePlace SheetArt::place(std::uint32_t index) const {
    if (!contains(index)) return {};
    if (!is_grid()) return places_.at(index);
    if (!image_) return {nullptr, Rect::at({}, grid_.tile)};
    const auto start = [&](std::int64_t place, int tile_length) {
        return static_cast<int>(grid_.margin + place * (std::int64_t{tile_length} + grid_.spacing));
    };
    const Point corner{start(index % columns_, grid_.tile.width),
                       start(index / columns_, grid_.tile.height)};
    return {image_, Rect::at(corner, grid_.tile)};
}

Sprite SheetArt::cut(const TilePlace& place) const {
    if (place.image && place.image.get() != damaged_) {
        Sprite picture;
        Diagnostics ignored;  // Loading has reported the damage to anything that a map shows.
        if (attempt(ignored, [&] { picture = Sprite(place.image->whole(), place.area); }))
            return picture;
        damaged_ = place.image.get();
    }
    if (marker_.size() != marker_size(place.area.size()))
        marker_ = Sprite(marker_image(place.area.size()));
    return marker_;
}

std::span<const TilePart> SheetArt::parts(std::uint32_t index) const {
    const std::lock_guard lock(mutex_);
    if (const auto found = tiles_.find(index); found != tiles_.end()) return found->second;
    const TilePlace where = place(index);
    if (where.area.empty()) return {};
    TileParts picture{TilePart{cut(where)}};
    return tiles_[index] = std::move(picture);
}

void SheetArt::supply(std::uint32_t index, const Sprite& picture) const {
    const std::lock_guard lock(mutex_);
    tiles_.try_emplace(index, TileParts{TilePart{picture}});
}

}  // namespace rastile
