#pragma once
#include <rastile/tilemap/terrain_brush.hpp>

#include <map>

namespace rastile {

/// What a tile's flip bits do to its places, which depends on the shape of the cells.
enum class CellOutline : std::uint8_t { rectangle, diamond };

/// A Wang set, indexed to find a tile's terrains and the tile for some terrains.
class detail::WangTiles {
public:
    struct Choice {
        Tile tile = no_tile;
        bool is_exact = true;
    };

    /// Throws `bad-wang-set`.
    WangTiles(WangSet set, std::uint32_t first_id, const TerrainOptions& options);

    [[nodiscard]] const WangSet& set() const noexcept { return set_; }
    /// Whether the set's type gives that place a terrain.
    [[nodiscard]] bool uses(std::size_t place) const noexcept {
        return set_.type == WangType::mixed || (set_.type == WangType::corner) == (place % 2 == 1);
    }
    /// Whether some tile has a place with no terrain, so that terrains can border on empty cells.
    [[nodiscard]] bool has_open_places() const noexcept { return has_open_places_; }
    /// Where two terrains meet, the higher rank wins.
    [[nodiscard]] int rank(std::uint8_t terrain) const { return ranks_[terrain]; }
    /// Throws `unknown-terrain`.
    [[nodiscard]] std::uint8_t checked(int terrain) const;
    /// Throws `unknown-tile`.
    void check_sheets(const Tilemap& tilemap) const;

    /// Nothing if the tile is not in the set.
    [[nodiscard]] std::optional<WangId> terrains_of(Tile tile, CellOutline outline) const;
    /// The tile for a cell. If none has the `wanted` terrains, it is one that differs least, above
    /// all at the places whose bits are set in `painted`.
    [[nodiscard]] Choice choose(WangId wanted, unsigned painted, Point cell,
                                CellOutline outline) const;

private:
    struct Variant {
        Tile tile = no_tile;
        double weight = 0;
    };
    using Variants = std::map<WangId, std::vector<Variant>>;

    [[nodiscard]] Variants list_variants(CellOutline outline) const;
    [[nodiscard]] Tile pick(const std::vector<Variant>& variants, Point cell) const;

    WangSet set_;
    std::uint64_t seed_;
    std::vector<int> ranks_;
    std::map<std::uint32_t, WangTile> tiles_;  ///< By tile id, with unused places cleared.
    std::array<Variants, 2> variants_;         ///< By `CellOutline`.
    bool has_open_places_ = false;
};
using detail::WangTiles;

}  // namespace rastile
