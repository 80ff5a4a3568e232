#pragma once
#include <rastile/tilemap/sheet.hpp>

#include <map>
#include <memory>
#include <mutex>

#include "raster/lazy_image.hpp"

namespace rastile {

/// Where a tile's picture is. With no image it is missing, and a marker of that size stands in.
struct TilePlace {
    std::shared_ptr<const LazyImage> image;
    Rect area;
};

/// A crossed box, which stands for a picture that is missing. Its sides are at most 2,048.
[[nodiscard]] Image marker_image(Size size);

/// How many tiles of a grid fit across and down an image.
[[nodiscard]] Size tiles_in(Size image, SheetGrid grid) noexcept;

/// The pictures of a sheet's tiles. They are decoded and cut on demand, so unused ones cost
/// nothing. One whose image proves damaged becomes a marker.
class detail::SheetArt {
public:
    /// A grid, cut from one image. Throws `bad-argument` as `Sheet` does.
    SheetArt(std::shared_ptr<const LazyImage> image, SheetGrid grid);
    /// `count` markers.
    SheetArt(Size tile, std::uint32_t count);
    /// A collection. A tile with an empty area has no picture.
    explicit SheetArt(std::map<std::uint32_t, TilePlace> places);
    /// Tiles that are cut already. Throws `bad-argument` as `Sheet` does.
    explicit SheetArt(std::map<std::uint32_t, TileParts> tiles);

    [[nodiscard]] static const SheetArt& of(const Sheet& sheet) noexcept { return *sheet.art_; }

    [[nodiscard]] bool is_grid() const noexcept { return !grid_.tile.empty(); }
    /// Whether it is all markers.
    [[nodiscard]] bool is_stand_in() const noexcept { return is_grid() && !image_; }
    [[nodiscard]] SheetGrid grid() const noexcept { return grid_; }
    [[nodiscard]] Size tile_size() const noexcept { return tile_size_; }
    [[nodiscard]] std::uint32_t index_end() const noexcept { return index_end_; }
    [[nodiscard]] bool contains(std::uint32_t index) const;
    [[nodiscard]] std::vector<std::uint32_t> indices() const;

    /// Decodes nothing. It is empty for a tile that came already cut.
    [[nodiscard]] TilePlace place(std::uint32_t index) const;
    [[nodiscard]] std::span<const TilePart> parts(std::uint32_t index) const;
    /// Supplies a tile's picture, unless it has been cut already.
    void supply(std::uint32_t index, const Sprite& picture) const;

private:
    [[nodiscard]] Sprite cut(const TilePlace& place) const;
    void include(std::uint32_t index, Size size);

    std::shared_ptr<const LazyImage> image_;
    SheetGrid grid_;
    int columns_ = 1;
    std::map<std::uint32_t, TilePlace> places_;  ///< Every tile, unless it is a grid.
    Size tile_size_;
    std::uint32_t index_end_ = 0;

    mutable std::mutex mutex_;
    mutable std::map<std::uint32_t, TileParts> tiles_;
    mutable Sprite marker_;
    mutable const LazyImage* damaged_ = nullptr;  ///< The latest that failed to decode.
};
using detail::SheetArt;

}  // namespace rastile
