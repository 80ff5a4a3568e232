#include "ldtk/layer_tiles.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/spelling.hpp"

namespace rastile::ldtk {
namespace {

Flip flip_of(int bits) {
    return ((bits & 1) != 0 ? Flip::horizontal : Flip::none) |
           ((bits & 2) != 0 ? Flip::vertical : Flip::none);
}

bool is_plain_tile(const Piece& piece, int cell) {
    const Size size = piece.source.size();
    return tile_id(piece.origin) != 0 && piece.opacity == 255 && size == Size{cell, cell} &&
           size == piece.atlas->grid.tile;
}

}  // namespace

Rect cells_under(Rect pixels, int cell) noexcept {
    return Rect::from_edges(floor_div(pixels.x, cell), floor_div(pixels.y, cell),
                            ceil_div(pixels.right(), cell), ceil_div(pixels.bottom(), cell));
}

TileCutter::TileCutter(const Atlas& atlas, const LayerGrid& grid, std::size_t tile_count)
    : atlas_(atlas), grid_(grid) {
    pieces_.reserve(tile_count);
}

bool TileCutter::add(const LayerTile& tile, const ChargeBytes& charge) {
    const Size size = atlas_.grid.tile;
    const Flip flip = flip_of(tile.flips);
    // A tile that is not the size of its cell is mirrored about the cell.
    const Vec2 pivot{has(flip, Flip::horizontal) ? 1 - grid_.pivot.x : grid_.pivot.x,
                     has(flip, Flip::vertical) ? 1 - grid_.pivot.y : grid_.pivot.y};
    const Point corner = tile.position + nearest_pixel(pivot * (grid_.cell - size.width));

    // The last column and row of a tileset can be parts of tiles.
    const Rect present = atlas_.image->bounds().moved(-tile.source).intersected(Rect::at({}, size));
    if (present.empty()) return false;
    const Rect shown = flipped(present, size, flip).moved(corner).intersected(grid_.clip);
    if (shown.empty()) return true;
    const Rect cells = cells_under(shown, grid_.cell);
    if (cells.area() > 4) charge(cells.area() * cost_of_a_piece);

    Piece piece{&atlas_, make_tile(atlas_.tile_at(tile.source), flip), {}, {}, tile.opacity};
    for (int y = cells.y; y < cells.bottom(); ++y) {
        for (int x = cells.x; x < cells.right(); ++x) {
            const Rect box{x * grid_.cell, y * grid_.cell, grid_.cell, grid_.cell};
            const Rect part = shown.intersected(box);
            piece.source = flipped(part.moved(-corner), size, flip).moved(tile.source);
            piece.offset = {part.x - box.x, part.bottom() - box.bottom()};
            pieces_.push_back({{x, y}, piece});
        }
    }
    return true;
}

std::vector<FilledCell> TileCutter::cells(Stacks& stacks, const ChargeBytes& charge) {
    std::ranges::stable_sort(
        pieces_, {}, [](const CellPiece& item) { return std::pair(item.cell.y, item.cell.x); });
    std::vector<FilledCell> cells;
    std::vector<Piece> stack;
    for (auto next = pieces_.begin(); next != pieces_.end(); stack.clear()) {
        const Point cell = next->cell;
        for (; next != pieces_.end() && next->cell == cell; ++next) stack.push_back(next->piece);
        const bool plain = stack.size() == 1 && is_plain_tile(stack.front(), grid_.cell);
        cells.push_back({cell, plain ? stack.front().origin : stacks.add(stack, charge)});
    }
    return cells;
}

std::vector<FilledCell> read_layer_tiles(Json tiles, const Atlas& atlas, const LayerGrid& grid,
                                         Stacks& stacks, Reading& reading) {
    TileCutter cutter(atlas, grid, tiles.items().size());
    const ChargeBytes charge = [&](std::int64_t bytes) { reading.charge_bytes(bytes, at(tiles)); };
    const auto add = [&](Json json) {
        const LayerTile tile{point_of(json["px"]), point_of(json["src"]), json["f"].int_or(0, 0, 3),
                             opacity_of(json["a"])};
        if (cutter.add(tile, charge)) return;
        reading.error(
            "unknown-tile", at(json["src"]),
            fmt::format("the tile at ({}, {}) is taken from ({}, {}), outside the image of {}",
                        tile.position.x, tile.position.y, tile.source.x, tile.source.y,
                        in_quotes(atlas.tileset.sheet->name())),
            "restore the image's size, or open the project in LDtk and save it");
    };
    for (const Json tile : tiles.items()) reading.attempt([&] { add(tile); });
    return cutter.cells(stacks, charge);
}

}  // namespace rastile::ldtk
