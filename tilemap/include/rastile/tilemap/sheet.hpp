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

/// One picture of a tile. Its bottom-left corner sits on the cell's, plus `offset`.
struct TilePart {
    Sprite sprite;
    Point offset;
    Flip flip = Flip::none;  ///< Applied before the cell's own.
    std::uint8_t opacity = 255;
};

/// A tile is usually one part. A stack has several, drawn first to last.
using TileParts = std::vector<TilePart>;

struct TileFrame {
    std::uint32_t index = 0;  ///< A tile of the same sheet. Its own animation is ignored.
    int duration_ms = 0;      ///< See `frame_at`.
};

/// How a tile that is not the size of a cell is drawn.
enum class TileFit : std::uint8_t {
    natural,  ///< At its own size, overhanging up and to the right.
    stretch,  ///< Scaled to the cell.
    contain,  ///< Scaled as large as fits the cell in its own proportions, and centred.
};

/// How an image is cut into tiles, which are numbered from 0, row by row.
struct SheetGrid {
    Size tile;        ///< In pixels.
    int margin = 0;   ///< Pixels before the first column and the first row.
    int spacing = 0;  ///< Pixels between tiles.
};

struct SheetOptions {
    std::string name;
    Point offset;  ///< Added to the offset of every part.
    TileFit fit = TileFit::natural;
    std::map<std::uint32_t, std::vector<TileFrame>> animations;  ///< By tile index.
};

/// The pictures that tilemaps choose from. A sheet never changes, so any number of maps, scenes
/// and threads can share it. Its images are freed when its last user goes.
class Sheet {
public:
    /// Cuts an image. One that is smaller than a tile gives no tiles. Throws `bad-argument` on a
    /// tile of no size or a negative gap, and `bad-animation` on a frame that the sheet lacks.
    Sheet(std::shared_ptr<const Image> image, SheetGrid grid, SheetOptions options = {});
    /// Collects separate tiles, by index. Indices can have gaps. Throws `bad-argument` on an index
    /// of `max_tile_id` or more, and `bad-animation` as above.
    explicit Sheet(std::map<std::uint32_t, TileParts> tiles, SheetOptions options = {});

    [[nodiscard]] const std::string& name() const noexcept { return options_.name; }
    [[nodiscard]] Point offset() const noexcept { return options_.offset; }
    [[nodiscard]] TileFit fit() const noexcept { return options_.fit; }
    /// The greatest width and height among the tiles' first parts.
    [[nodiscard]] Size tile_size() const noexcept { return grid_.tile; }

    /// One more than the highest index.
    [[nodiscard]] std::uint32_t index_end() const noexcept { return index_end_; }
    [[nodiscard]] bool contains(std::uint32_t index) const;
    /// Of all its tiles, rising.
    [[nodiscard]] std::vector<std::uint32_t> indices() const;

    /// Empty if there is no such tile. Valid for as long as the sheet.
    [[nodiscard]] std::span<const TilePart> parts(std::uint32_t index) const;
    /// The first part's picture, for an actor. Throws `unknown-tile`.
    [[nodiscard]] Sprite sprite(std::uint32_t index) const;
    /// Empty if the tile is still. Valid for as long as the sheet.
    [[nodiscard]] std::span<const TileFrame> animation(std::uint32_t index) const;

private:
    void check_animations() const;

    SheetOptions options_;
    std::shared_ptr<const Image> image_;  ///< Null in a collection.
    SheetGrid grid_;
    int columns_ = 0;
    std::uint32_t index_end_ = 0;

    // An image is cut on demand, so that tiles nobody uses cost nothing.
    mutable std::mutex mutex_;
    mutable std::map<std::uint32_t, TileParts> tiles_;
};

/// A sheet, and the tile id that its index 0 has in a tilemap.
struct SheetSlot {
    std::shared_ptr<const Sheet> sheet;
    std::uint32_t first_id = 1;
};

/// A tile id, resolved.
struct SheetTile {
    const Sheet* sheet = nullptr;  ///< Null if no sheet has the tile.
    std::uint32_t index = 0;
};

/// An id belongs to the last slot that starts at or before it. `slots` is sorted by `first_id`.
/// Flips are ignored.
[[nodiscard]] SheetTile find_tile(std::span<const SheetSlot> slots, Tile tile);

}  // namespace rastile
