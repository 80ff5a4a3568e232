#include <rastile/core/diagnostic.hpp>
#include <rastile/tilemap/tilemap.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "tilemap/cell_lines.hpp"
#include "tilemap/cell_store.hpp"

namespace rastile {
namespace {

/// One call may make a gibibyte of cells, so that a stray rectangle cannot exhaust the memory.
constexpr std::int64_t most_cells_at_once = std::int64_t{1} << 28;

std::string describe_cells(Rect area) {
    if (area.size() == Size{1, 1}) return fmt::format("cell ({}, {})", area.x, area.y);
    return fmt::format("{} x {} cells at ({}, {})", area.width, area.height, area.x, area.y);
}

void check_affordable(Rect area) {
    // Counted in whole chunks, since a long thin line takes one for every few cells.
    const auto padded = [](int length) {
        return ceil_div<std::int64_t>(length, CellStore::chunk_side) * CellStore::chunk_side;
    };
    if (area.empty() || padded(area.width) * padded(area.height) <= most_cells_at_once) return;
    throw Error("limit-exceeded", describe_cells(area) + " are too many for one call",
                fmt::format("keep to {} cells at a time", most_cells_at_once));
}

void check_bounds(Rect bounds, const Projection& projection) {
    const Rect addressable = addressable_cells(projection);
    if (bounds.width >= 0 && bounds.height >= 0 && addressable.contains(bounds)) return;
    throw Error("bad-argument", "a tilemap cannot hold " + describe_cells(bounds),
                fmt::format("give a size of 0 or more, within {} cells of the origin",
                            addressable.right()));
}

const Sheet& require_sheet(const std::shared_ptr<const Sheet>& sheet) {
    if (!sheet) throw Error("bad-argument", "a tilemap's sheet is null", "make the sheet first");
    return *sheet;
}

}  // namespace

Tilemap::Tilemap(std::vector<SheetSlot> sheets, Rect bounds, Projection projection)
    : sheets_(std::move(sheets)),
      bounds_(bounds),
      projection_(projection),
      store_(std::make_unique<CellStore>()) {
    projection_.check();
    check_bounds(bounds_, projection_);
    for (const SheetSlot& slot : sheets_) {
        require_sheet(slot.sheet);
        if (slot.first_id == 0 || slot.first_id > max_tile_id) {
            throw Error("bad-argument", fmt::format("a sheet cannot start at id {}", slot.first_id),
                        "number tiles from 1: id 0 is the empty cell");
        }
    }
    std::stable_sort(sheets_.begin(), sheets_.end(), [](const SheetSlot& a, const SheetSlot& b) {
        return a.first_id < b.first_id;
    });
}

Tilemap Tilemap::infinite(std::vector<SheetSlot> sheets, Projection projection) {
    projection.check();
    return {std::move(sheets), addressable_cells(projection), projection};
}

Tilemap Tilemap::from_grid(std::shared_ptr<const Sheet> sheet, Size size,
                           std::span<const Tile> tiles) {
    const Projection projection{require_sheet(sheet).tile_size()};
    Tilemap map({SheetSlot{std::move(sheet)}}, Rect::at({}, size), projection);
    map.set(map.bounds(), tiles);
    return map;
}

Tilemap Tilemap::from_rows(std::shared_ptr<const Sheet> sheet,
                           const std::vector<std::vector<Tile>>& rows) {
    const std::size_t width = rows.empty() ? 0 : rows.front().size();
    std::vector<Tile> tiles;
    for (std::size_t y = 0; y < rows.size(); ++y) {
        if (rows[y].size() != width) {
            throw Error(
                "ragged-rows",
                fmt::format("row {} has {} tiles, and row 0 has {}", y, rows[y].size(), width),
                "make all rows the same length; 0 is an empty cell");
        }
        tiles.insert(tiles.end(), rows[y].begin(), rows[y].end());
    }
    return from_grid(std::move(sheet), {static_cast<int>(width), static_cast<int>(rows.size())},
                     tiles);
}

Tilemap::Tilemap(const Tilemap& other)
    : sheets_(other.sheets_),
      bounds_(other.bounds_),
      projection_(other.projection_),
      store_(std::make_unique<CellStore>(*other.store_)) {}

Tilemap::Tilemap(Tilemap&& other) noexcept = default;
Tilemap::~Tilemap() = default;

Rect Tilemap::used_bounds() const {
    Rect used;
    for (const Rect chunk : store_->chunk_areas()) {
        if (!used.empty() && used.contains(chunk)) continue;
        std::array<TileKey, CellStore::chunk_side> keys{};
        for (int y = chunk.y; y < chunk.bottom(); ++y) {
            store_->read({chunk.x, y}, {1, 0}, keys);
            for (int i = 0; i < chunk.width; ++i) {
                if (keys[i] != 0) used = used.united({chunk.x + i, y, 1, 1});
            }
        }
    }
    return used;
}

Tile Tilemap::get(Point cell) const noexcept {
    return store_->distinct()[store_->key(cell)].tile;
}

TileGrid Tilemap::copy_tiles(Rect area) const {
    check_affordable(area);
    TileGrid grid{area, std::vector<Tile>(area.area())};
    const Rect inside = bounds_.intersected(area);
    for (int y = inside.y; y < inside.bottom(); ++y) {
        const auto row =
            std::span(grid.tiles)
                .subspan(static_cast<std::size_t>(y - area.y) * area.width + (inside.x - area.x),
                         inside.width);
        store_->read({inside.x, y}, {1, 0}, row);
        for (Tile& cell : row) cell = store_->distinct()[cell].tile;
    }
    return grid;
}

TileGrid Tilemap::copy_tiles() const {
    return copy_tiles(bounds_ == addressable_cells(projection_) ? used_bounds() : bounds_);
}

void Tilemap::check_tile(Tile tile, Point cell) const {
    if (tile_id(tile) == 0 || find_tile(sheets_, tile).sheet != nullptr) return;
    throw Error("unknown-tile", fmt::format("no sheet of this map has tile {}", tile_id(tile)),
                "use 0 for an empty cell, or a sheet's first id plus the tile's index",
                {.context = describe_cells(Rect::at(cell, {1, 1}))});
}

void Tilemap::check_inside(Rect area) const {
    if (area.width >= 0 && area.height >= 0 && bounds_.contains(area)) return;
    throw Error("outside-map", "cannot set " + describe_cells(area),
                fmt::format("stay within the map's {}, or resize it", describe_cells(bounds_)));
}

void Tilemap::set(Point cell, Tile tile) {
    const Rect area = Rect::at(cell, {1, 1});
    check_inside(area);
    check_tile(tile, cell);
    store_->fill(area, tile);
}

void Tilemap::set(Rect area, std::span<const Tile> tiles) {
    check_inside(area);
    if (std::ssize(tiles) != area.area()) {
        throw Error("ragged-rows",
                    fmt::format("{} tiles do not fill {}", tiles.size(), describe_cells(area)),
                    "give width x height tiles, row by row");
    }
    // Maps repeat few tiles, so remembering recent ones spares nearly every look-up.
    std::array<std::uint32_t, 1024> checked{};
    for (std::size_t i = 0; i < tiles.size(); ++i) {
        const std::uint32_t id = tile_id(tiles[i]);
        if (checked[id % checked.size()] == id) continue;
        const Point place{static_cast<int>(i % area.width), static_cast<int>(i / area.width)};
        check_tile(id, area.origin() + place);
        checked[id % checked.size()] = id;
    }
    store_->write(area, tiles);
}

void Tilemap::fill(Rect area, Tile tile) {
    if (area.width < 0 || area.height < 0) {
        throw Error("bad-argument", "cannot fill " + describe_cells(area),
                    "give a width and a height of 0 or more");
    }
    check_tile(tile, area.origin());
    const Rect inside = bounds_.intersected(area);
    if (tile_id(tile) != 0) check_affordable(inside);
    store_->fill(inside, tile);
}

void Tilemap::set_sheet(std::shared_ptr<const Sheet> sheet, std::size_t slot) {
    require_sheet(sheet);
    if (slot >= sheets_.size()) {
        throw Error("bad-argument", fmt::format("this map has no sheet number {}", slot),
                    fmt::format("it has {}, numbered from 0", sheets_.size()));
    }
    if (sheets_[slot].sheet == sheet) return;
    std::vector<SheetSlot> sheets = sheets_;
    sheets[slot].sheet = std::move(sheet);
    for (const auto& [tile, uses] : store_->distinct()) {
        if (uses == 0 || find_tile(sheets, tile).sheet != nullptr) continue;
        throw Error(
            "unknown-tile",
            fmt::format("the new sheet lacks tile {}, which {} cells hold", tile_id(tile), uses),
            "change those cells first, or use a sheet that has the tile");
    }
    sheets_[slot] = std::move(sheets[slot]);
    store_->announce_layout_change();
}

void Tilemap::add_sheet(SheetSlot slot) {
    require_sheet(slot.sheet);
    const std::uint32_t lowest =
        sheets_.empty() ? 1 : sheets_.back().first_id + sheets_.back().sheet->index_end();
    if (slot.first_id < lowest || slot.first_id > max_tile_id) {
        throw Error("bad-argument", fmt::format("a new sheet cannot start at id {}", slot.first_id),
                    fmt::format("start it at {} or later, after the map's other sheets", lowest));
    }
    sheets_.push_back(std::move(slot));
}

void Tilemap::resize(Size size) {
    if (bounds_ == addressable_cells(projection_)) {
        throw Error("bad-argument", "an infinite map has no edges to move",
                    "clear cells with fill, or make a map with bounds");
    }
    const Rect next = Rect::at(bounds_.origin(), size);
    check_bounds(next, projection_);
    if (next == bounds_) return;
    store_->fill(Rect::from_edges(next.right(), next.y, bounds_.right(), bounds_.bottom()),
                 no_tile);
    store_->fill(Rect::from_edges(next.x, next.bottom(), bounds_.right(), bounds_.bottom()),
                 no_tile);
    bounds_ = next;
    store_->announce_layout_change();
}

}  // namespace rastile
