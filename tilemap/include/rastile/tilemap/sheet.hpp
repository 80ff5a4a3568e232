#pragma once
#include <rastile/raster/animation.hpp>
#include <rastile/raster/sprite.hpp>
#include <rastile/tilemap/tile.hpp>

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <vector>

namespace rastile {

namespace detail {
class SheetArt;
}  // namespace detail

/// One image of a tile. Its bottom-left corner is drawn at the cell's, plus `offset`.
struct TilePart {
    Sprite sprite;
    Point offset;
    Flip flip = Flip::none;  ///< Applied before the cell's own flip.
    std::uint8_t opacity = 255;
};

/// The images of one tile, drawn first to last. Most tiles have one; stacked tiles have several.
using TileParts = std::vector<TilePart>;

struct TileFrame {
    std::uint32_t index = 0;  ///< A tile of the same sheet. Its own animation is ignored.
    int duration_ms = 0;      ///< See `frame_at`.
};

/// How a tile that is not the size of a cell is drawn.
enum class TileFit : std::uint8_t {
    natural,  ///< At its own size, extending above and to the right of the cell.
    stretch,  ///< Scaled to the cell.
    contain,  ///< Scaled to fit the cell, keeping its aspect ratio, and centred.
};

/// The layout of a tileset image. Tiles are numbered from 0, row by row.
struct SheetGrid {
    Size tile;        ///< The size of a tile, in pixels.
    int margin = 0;   ///< Pixels before the first column and the first row.
    int spacing = 0;  ///< Pixels between tiles.
};

struct SheetOptions {
    std::string name;
    Point offset;  ///< Added to the offset of every part.
    TileFit fit = TileFit::natural;
    std::map<std::uint32_t, std::vector<TileFrame>> animations;  ///< By tile index.
};

/// A tile sheet: the tile images that tilemaps draw. It is immutable, so any number of maps, scenes
/// and threads can share it. Its images are freed with the last reference.
class Sheet {
public:
    /// Cuts an image into tiles; one smaller than a tile has none. Throws `bad-argument` for an
    /// empty tile size or a negative gap, and `bad-animation` if a frame's tile is missing.
    Sheet(std::shared_ptr<const Image> image, SheetGrid grid, SheetOptions options = {});
    /// Makes a sheet from separate images, by index. Indices can have gaps. Throws `bad-argument`
    /// for an index of `max_tile_id` or more, and `bad-animation` as above.
    explicit Sheet(std::map<std::uint32_t, TileParts> tiles, SheetOptions options = {});
    /// For rastile's own readers.
    Sheet(std::unique_ptr<detail::SheetArt> art, SheetOptions options);
    ~Sheet();

    [[nodiscard]] const std::string& name() const noexcept { return options_.name; }
    [[nodiscard]] Point offset() const noexcept { return options_.offset; }
    [[nodiscard]] TileFit fit() const noexcept { return options_.fit; }
    /// The largest width and height among the tiles' first parts.
    [[nodiscard]] Size tile_size() const noexcept { return tile_size_; }

    /// One more than the highest index.
    [[nodiscard]] std::uint32_t index_end() const noexcept { return index_end_; }
    [[nodiscard]] bool contains(std::uint32_t index) const;
    /// The indices of all its tiles, in ascending order.
    [[nodiscard]] std::vector<std::uint32_t> indices() const;

    /// A tile's images; empty if there is no such tile. Valid as long as the sheet exists.
    [[nodiscard]] std::span<const TilePart> parts(std::uint32_t index) const;
    /// A tile's first image, for use as an actor's sprite. Throws `unknown-tile`.
    [[nodiscard]] Sprite sprite(std::uint32_t index) const;
    /// A tile's frames; empty if it is not animated. Valid as long as the sheet exists.
    [[nodiscard]] std::span<const TileFrame> animation(std::uint32_t index) const;

private:
    friend class detail::SheetArt;

    SheetOptions options_;
    std::unique_ptr<detail::SheetArt> art_;
    Size tile_size_;
    std::uint32_t index_end_ = 0;
};

/// A sheet as a tilemap uses it. `first_id` is the tile id of its index 0, like Tiled's `firstgid`.
struct SheetSlot {
    std::shared_ptr<const Sheet> sheet;
    std::uint32_t first_id = 1;
};

/// The sheet and index that a tile id refers to.
struct SheetTile {
    const Sheet* sheet = nullptr;  ///< Null if no sheet has the tile.
    std::uint32_t index = 0;
};

/// Resolves a tile id, ignoring its flip bits. It belongs to the last slot that starts at or before
/// it. `slots` must be sorted by `first_id`.
[[nodiscard]] SheetTile find_tile(std::span<const SheetSlot> slots, Tile tile);

}  // namespace rastile
