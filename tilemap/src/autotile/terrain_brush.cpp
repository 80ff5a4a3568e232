#include <rastile/tilemap/terrain_brush.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "autotile/wang_tiles.hpp"
#include "core/spelling.hpp"
#include "tilemap/lattice.hpp"

namespace rastile {
namespace {

/// From a cell toward each `WangPlace`.
constexpr std::array<Point, 8> place_steps{
    {{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}};

/// One edit of one tilemap. It reads the map as it was, and changes it at the end.
class TerrainStroke {
public:
    /// The terrain that is painted at one of a cell's places, if any.
    using Painted = std::function<std::optional<std::uint8_t>(Point cell, std::size_t place)>;

    TerrainStroke(const WangTiles& tiles, const Tilemap& tilemap)
        : tiles_(tiles), tilemap_(tilemap), lattice_(tilemap.projection()) {
        const Projection& projection = tilemap.projection();
        // As in Tiled, hexagons count as staggered diamonds.
        is_staggered_ = projection.orientation == Orientation::staggered || lattice_.is_hexagonal();
        swaps_y_ = is_staggered_ && projection.stagger_axis == StaggerAxis::x;
        if (is_staggered_ || projection.orientation == Orientation::isometric)
            outline_ = CellOutline::diamond;
    }

    [[nodiscard]] std::optional<WangId> terrains(Point cell) const {
        return tiles_.terrains_of(tilemap_.get(cell), outline_);
    }

    /// Calls `visit(cell, place)` for the two or four cells that have this edge or corner.
    template <class Visit>
    void for_each_sharer(Point cell, std::size_t place, const Visit& visit) const {
        const Point toward = place_steps[place];
        visit(cell, place);
        visit(beside(cell, toward), (place + 4) % 8);
        if (place % 2 == 0) return;
        visit(beside(cell, {toward.x, 0}), 8 - place);
        visit(beside(cell, {0, toward.y}), (12 - place) % 8);
    }

    /// Renews the cells in and around `area` that have a painted place. Those for which `is_fresh`
    /// is false keep their tile if it still fits.
    TerrainEdit apply(Tilemap& target, Rect area, const Painted& painted,
                      const std::function<bool(Point)>& is_fresh) const {
        tiles_.check_sheets(target);
        const Point reach = !is_staggered_ ? Point{1, 1} : swaps_y_ ? Point{2, 1} : Point{1, 2};
        TileGrid result = target.copy_tiles(inflated(area, reach).intersected(target.bounds()));
        TerrainEdit edit;
        Rect changed;
        auto tile = result.tiles.begin();
        for (int y = result.area.y; y < result.area.bottom(); ++y) {
            for (int x = result.area.x; x < result.area.right(); ++x, ++tile) {
                const Point cell{x, y};
                const auto [wanted, places] = wanted_terrains(cell, painted);
                if (places == 0) continue;
                ++edit.cells_visited;
                if (!is_fresh(cell) && terrains(cell).value_or(WangId{}) == wanted) continue;
                const WangTiles::Choice choice = tiles_.choose(wanted, places, cell, outline_);
                edit.cells_unmatched += choice.is_exact ? 0 : 1;
                if (std::exchange(*tile, choice.tile) == choice.tile) continue;
                ++edit.cells_changed;
                changed = changed.united(Rect::at(cell, {1, 1}));
            }
        }
        for (int y = changed.y; y < changed.bottom(); ++y) {
            const std::size_t first =
                static_cast<std::size_t>(y - result.area.y) * result.area.width +
                (changed.x - result.area.x);
            target.set({changed.x, y, changed.width, 1},
                       std::span(result.tiles).subspan(first, changed.width));
        }
        return edit;
    }

private:
    [[nodiscard]] Point beside(Point cell, Point step) const {
        return lattice_.cell_of(lattice_.site_of(cell) +
                                Point{step.x, swaps_y_ ? -step.y : step.y});
    }

    /// The terrains that a cell should have, and a bit for each place that is painted.
    [[nodiscard]] std::pair<WangId, unsigned> wanted_terrains(Point cell,
                                                              const Painted& painted) const {
        WangId wanted{};
        unsigned places = 0;
        std::uint8_t spread = 0;
        for (std::size_t place = 0; place < 8; ++place) {
            const auto terrain = tiles_.uses(place) ? painted(cell, place) : std::nullopt;
            if (!terrain) continue;
            wanted[place] = *terrain;
            places |= 1U << place;
            spread = std::max(spread, *terrain);
        }
        for (std::size_t place = 0; place < 8 && places != 0; ++place) {
            if (!tiles_.uses(place) || (places >> place & 1) != 0) continue;
            // A terrain that cannot border on nothing fills the empty cells beside it.
            wanted[place] = standing(cell, place).value_or(tiles_.has_open_places() ? 0 : spread);
        }
        return {wanted, places};
    }

    /// The terrain at a place, from the cell's own tile or else from one that shares the place.
    [[nodiscard]] std::optional<std::uint8_t> standing(Point cell, std::size_t place) const {
        std::optional<std::uint8_t> found;
        for_each_sharer(cell, place, [&](Point sharer, std::size_t its_place) {
            if (found) return;
            if (const std::optional<WangId> known = terrains(sharer)) found = (*known)[its_place];
        });
        return found;
    }

    const WangTiles& tiles_;
    const Tilemap& tilemap_;
    Lattice lattice_;
    bool is_staggered_ = false;
    bool swaps_y_ = false;  ///< A lattice of staggered columns is the mirror image of Tiled's.
    CellOutline outline_ = CellOutline::rectangle;
};

void check_paintable(const Tilemap& tilemap, Point cell) {
    if (tilemap.bounds().contains(cell)) return;
    throw Error("outside-map", fmt::format("cannot paint cell ({}, {})", cell.x, cell.y),
                "stay within the map's bounds, or resize it");
}

std::shared_ptr<const WangTiles> find_wang_set(const Map& map, std::string_view name,
                                               const TerrainOptions& options) {
    std::vector<std::string_view> names;
    for (const Tileset& tileset : map.tilesets) {
        for (const WangSet& set : tileset.wang_sets) {
            if (name.empty() || set.name == name)
                return std::make_shared<const WangTiles>(set, tileset.first_id, options);
            names.emplace_back(set.name);
        }
    }
    throw Error("unknown-terrain",
                names.empty() ? "the map's tilesets have no Wang set"
                              : "the map has no Wang set named " + in_quotes(name),
                names.empty() ? "add a terrain set to a tileset in Tiled" : suggest(name, names),
                {map.file.string()});
}

}  // namespace

TerrainBrush::TerrainBrush(const Map& map, std::string_view set_name, const TerrainOptions& options)
    : tiles_(find_wang_set(map, set_name, options)) {}

TerrainBrush::TerrainBrush(WangSet set, std::uint32_t first_id, const TerrainOptions& options)
    : tiles_(std::make_shared<const WangTiles>(std::move(set), first_id, options)) {}

const WangSet& TerrainBrush::wang_set() const noexcept {
    return tiles_->set();
}

int TerrainBrush::terrain(std::string_view name) const {
    std::vector<std::string_view> names;
    for (const WangTerrain& one : wang_set().terrains) {
        names.emplace_back(one.name);
        if (one.name == name) return static_cast<int>(names.size());
    }
    throw Error("unknown-terrain",
                fmt::format("the Wang set {} has no terrain named {}", in_quotes(wang_set().name),
                            in_quotes(name)),
                suggest(name, names));
}

WangId TerrainBrush::terrains_at(const Tilemap& tilemap, Point cell) const {
    return TerrainStroke(*tiles_, tilemap).terrains(cell).value_or(WangId{});
}

TerrainEdit TerrainBrush::paint(Tilemap& tilemap, Point cell, int terrain) const {
    check_paintable(tilemap, cell);
    return fill(tilemap, Rect::at(cell, {1, 1}), [&](Point) { return terrain; });
}

TerrainEdit TerrainBrush::paint(Tilemap& tilemap, Point cell, WangPlace place, int terrain) const {
    check_paintable(tilemap, cell);
    const std::uint8_t number = tiles_->checked(terrain);
    const auto target = static_cast<std::size_t>(place);
    if (target >= 8 || !tiles_->uses(target)) {
        throw Error(
            "bad-argument",
            fmt::format("the Wang set {} has no terrain at that place", in_quotes(wang_set().name)),
            "paint the corners of a corner set, and the edges of an edge set");
    }
    const TerrainStroke stroke(*tiles_, tilemap);
    const auto painted = [&](Point other, std::size_t other_place) {
        std::optional<std::uint8_t> found;
        stroke.for_each_sharer(cell, target, [&](Point sharer, std::size_t its_place) {
            if (sharer == other && its_place == other_place) found = number;
        });
        return found;
    };
    return stroke.apply(tilemap, Rect::at(cell, {1, 1}), painted, [](Point) { return false; });
}

TerrainEdit TerrainBrush::fill(Tilemap& tilemap, Rect area,
                               const std::function<int(Point)>& terrain_of) const {
    area = tilemap.bounds().intersected(area);
    if (area.empty()) return {};
    TileGrid laid = tilemap.copy_tiles(area);
    auto next = laid.tiles.begin();
    for (int y = area.y; y < area.bottom(); ++y) {
        for (int x = area.x; x < area.right(); ++x) *next++ = tiles_->checked(terrain_of({x, y}));
    }
    const TerrainStroke stroke(*tiles_, tilemap);
    const auto painted = [&](Point cell, std::size_t place) {
        std::optional<std::uint8_t> found;
        stroke.for_each_sharer(cell, place, [&](Point sharer, std::size_t) {
            if (!area.contains(sharer)) return;
            const auto terrain = static_cast<std::uint8_t>(laid.at(sharer));
            if (!found || tiles_->rank(terrain) > tiles_->rank(*found)) found = terrain;
        });
        return found;
    };
    return stroke.apply(tilemap, area, painted, [&](Point cell) { return area.contains(cell); });
}

}  // namespace rastile
