#include "diff/cells.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <unordered_map>

#include "tile_words.hpp"
#include "tilemap/cell_store.hpp"

namespace rastile::golden {
namespace {

/// Names each distinct tile of a layer once.
class LayerTiles {
public:
    LayerTiles(const Side& side, const Tilemap& tiles, std::map<std::string, int>& numbers)
        : side_(side), tiles_(tiles), numbers_(numbers) {}

    struct NamedTile {
        int number = 0;  ///< Stands for `TileName::key`.
        std::string words;
    };

    const NamedTile& operator[](Tile tile) {
        const auto [known, is_new] = known_.try_emplace(tile);
        if (is_new) {
            TileName name = name_tile(side_, find_tile(tiles_.sheets(), tile), tile);
            known->second = {numbers_.emplace(name.key, numbers_.size()).first->second,
                             std::move(name.words)};
        }
        return known->second;
    }

private:
    const Side& side_;
    const Tilemap& tiles_;
    std::map<std::string, int>& numbers_;
    std::unordered_map<Tile, NamedTile> known_;
};

/// Gathers one layer's changed cells, and hands them over in reading order.
class ChangedCells {
public:
    explicit ChangedCells(const ChangeLog& log) : log_(log) {}

    void add(Point cell, Rect box, Tile old_tile, const std::string& before, Tile new_tile,
             const std::string& after) {
        if (!log_.covers(box) || ++count_ > log_.options->most_cells) return;
        Change& change = listed_.emplace_back(log_.place);
        change.cell = cell;
        change.before = before;
        change.after = after;
        change.old_tile = old_tile;
        change.new_tile = new_tile;
        change.area = box;
    }

    void finish() {
        std::ranges::sort(listed_, {},
                          [](const Change& c) { return std::pair(c.cell->y, c.cell->x); });
        std::ranges::move(listed_, std::back_inserter(*log_.changes));
        const std::int64_t unlisted = count_ - log_.options->most_cells;
        if (unlisted <= 0) return;
        log_.add("changed cells", {}, fmt::format("{} more, which are not listed", unlisted));
        log_.changes->back().unlisted_cells = unlisted;
    }

private:
    ChangeLog log_;
    std::vector<Change> listed_;
    std::int64_t count_ = 0;
};

void diff_tiles(const Side& old_side, const Tilemap& before, const Side& new_side,
                const Tilemap& after, Point origin, const ChangeLog& log) {
    std::set<std::pair<int, int>> chunks;
    for (const Tilemap* tiles : {&before, &after}) {
        for (const Rect area : store_of(*tiles).chunk_areas()) chunks.emplace(area.y, area.x);
    }
    std::map<std::string, int> numbers;
    LayerTiles old_tiles(old_side, before, numbers);
    LayerTiles new_tiles(new_side, after, numbers);
    ChangedCells changed(log);
    constexpr int side = CellStore::chunk_side;
    for (const auto& [top, left] : chunks) {
        const TileGrid was = before.copy_tiles({left, top, side, side});
        const TileGrid is = after.copy_tiles(was.area);
        for (int n = 0; n < side * side; ++n) {
            const auto& old_tile = old_tiles[was.tiles[n]];
            const auto& new_tile = new_tiles[is.tiles[n]];
            if (old_tile.number == new_tile.number) continue;
            const Point cell{left + n % side, top + n / side};
            const Tilemap& holder = is.tiles[n] == no_tile ? before : after;
            changed.add(cell, holder.projection().cell_box(cell).moved(origin), was.tiles[n],
                        old_tile.words, is.tiles[n], new_tile.words);
        }
    }
    changed.finish();
}

void diff_int_grids(const IntGrid& before, const IntGrid& after, Point origin,
                    const ChangeLog& log) {
    ChangedCells changed(log.about(ChangeKind::cell, "IntGrid"));
    const Rect area = before.cells.area.united(after.cells.area);
    for (int y = area.y; y < area.bottom(); ++y) {
        for (int x = area.x; x < area.right(); ++x) {
            const Point cell{x, y};
            const Tile was = before.cells.area.contains(cell) ? before.cells.at(cell) : 0;
            const Tile is = after.cells.area.contains(cell) ? after.cells.at(cell) : 0;
            if (was == is) continue;
            changed.add(cell, Projection{after.cell}.cell_box(cell).moved(origin), was,
                        std::to_string(was), is, std::to_string(is));
        }
    }
    changed.finish();
}

}  // namespace

TileName name_tile(const Side& side, SheetTile sheet_tile, Tile tile) {
    if (sheet_tile.sheet == nullptr) return {"", "empty"};
    const bool hexagonal = side.map.projection.orientation == Orientation::hexagonal;
    const std::string words =
        tile_words(sheet_tile, hexagonal ? tile : tile & ~tile_turn_120, &side.map);
    for (std::size_t n = 0; n < side.map.tilesets.size() && side.map.editor == Editor::tiled; ++n) {
        if (side.map.tilesets[n].sheet.get() != sheet_tile.sheet) continue;
        const Tile flags = tile >> (hexagonal ? 28 : 29);
        return {fmt::format("{} {} {}", side.tileset_numbers[n], sheet_tile.index, flags), words};
    }
    return {words, words};
}

void diff_cells(const Side& old_side, const MapLayer& before, const Side& new_side,
                const MapLayer& after, const ChangeLog& log) {
    const Point origin = new_side.map.position + snap(after.offset + Vec2{0.5, 0.5});
    if (before.int_grid && after.int_grid)
        diff_int_grids(*before.int_grid, *after.int_grid, origin, log);
    if (!before.tiles && !after.tiles) return;
    const Tilemap none({}, {}, (after.tiles ? after : before).tiles->projection());
    diff_tiles(old_side, before.tiles ? *before.tiles : none, new_side,
               after.tiles ? *after.tiles : none, origin, log.about(ChangeKind::cell, ""));
}

}  // namespace rastile::golden
