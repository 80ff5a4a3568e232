#pragma once
#include <array>
#include <span>

#include "ldtk/definitions.hpp"

namespace rastile::ldtk {

/// A rectangle of a tileset's image, as it is drawn within one cell.
struct Piece {
    const Atlas* atlas = nullptr;
    Tile origin = no_tile;  ///< The tile that it is cut from, with the flips that it is drawn with.
    Rect source;
    Point offset;  ///< As in `TilePart`.
    std::uint8_t opacity = 255;
};

/// The tileset of one level that holds what is not a plain tile: the cells with stacked, shifted
/// or translucent tiles, and the pictures of entities. Equal ones share an id.
class Stacks {
public:
    explicit Stacks(std::uint32_t first_id) : tileset_{.first_id = first_id} {}

    /// `pieces` go from back to front.
    [[nodiscard]] Tile add(std::span<const Piece> pieces);
    /// `draw` is called unless a picture with this `key` is already there.
    [[nodiscard]] Tile add(std::vector<int> key, Tile origin, const std::function<Sprite()>& draw);

    /// Nothing if none was added.
    [[nodiscard]] std::optional<Tileset> finish() &&;

private:
    [[nodiscard]] Sprite sprite_of(const Piece& piece);

    Tileset tileset_;
    std::map<std::uint32_t, TileParts> parts_;
    std::map<std::vector<int>, std::uint32_t> indices_;
    std::map<std::array<int, 5>, Sprite> sprites_;  ///< So that each is prepared once.
    std::vector<int> key_;
};

}  // namespace rastile::ldtk
