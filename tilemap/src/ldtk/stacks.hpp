#pragma once
#include <array>
#include <functional>
#include <span>

#include "ldtk/atlas.hpp"

namespace rastile::ldtk {

/// Hears of memory that a file's size does not bound, in bytes, before it is allocated. It throws
/// `limit-exceeded`.
using ChargeBytes = std::function<void(std::int64_t)>;

inline constexpr std::int64_t cost_of_a_piece = 128;

/// A rectangle of a tileset's image, as it is drawn within one cell.
struct Piece {
    const Atlas* atlas = nullptr;
    Tile origin = no_tile;  ///< The tile that it is cut from, with the flips that it is drawn with.
    Rect source;
    Point offset;  ///< As in `TilePart`.
    std::uint8_t opacity = 255;
};

/// The tiles of one level that are not plain: the cells with stacked, shifted or translucent tiles,
/// and the pictures of entities. Equal ones share an id.
class Stacks {
public:
    explicit Stacks(std::uint32_t first_id) : tileset_{.first_id = first_id} {}

    /// `pieces` go from back to front. The stack is animated if any of them is.
    [[nodiscard]] Tile add(std::span<const Piece> pieces, const ChargeBytes& charge);
    /// `draw` is called unless a picture with this `key` is already there.
    [[nodiscard]] Tile add(std::vector<int> key, Tile origin, const std::function<Sprite()>& draw);

    /// A tileset of those that are new since the last call. Nothing if there are none.
    [[nodiscard]] std::optional<Tileset> take_new();

private:
    [[nodiscard]] Sprite sprite_of(const Piece& piece);
    [[nodiscard]] const std::vector<int>& key_of(std::span<const Piece> pieces);
    /// Gives its index in the new tileset.
    std::uint32_t append(std::span<const Piece> pieces);
    [[nodiscard]] std::vector<TileFrame> add_frames(std::span<const Piece> pieces,
                                                    const ChargeBytes& charge);

    std::map<std::vector<int>, Tile> ids_;
    std::map<std::array<int, 5>, Sprite> sprites_;  ///< So that each is prepared once.
    std::vector<int> key_;

    // The new tileset. An animation's frames must be in the same one.
    Tileset tileset_;
    std::map<std::uint32_t, TileParts> parts_;
    std::map<std::vector<int>, std::uint32_t> frames_;
    std::map<std::uint32_t, std::vector<TileFrame>> animations_;
};

}  // namespace rastile::ldtk
