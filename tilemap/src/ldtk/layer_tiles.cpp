#include "ldtk/layer_tiles.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/spelling.hpp"

namespace rastile::ldtk {
namespace {

struct CellPiece {
    Point cell;
    Piece piece;
};

Flip flip_of(Json bits) {
    const int value = bits.int_or(0, 0, 3);
    return ((value & 1) != 0 ? Flip::horizontal : Flip::none) |
           ((value & 2) != 0 ? Flip::vertical : Flip::none);
}

void cut_along_grid(Json tile, const Atlas& atlas, const LayerGrid& grid, Reading& reading,
                    std::vector<CellPiece>& pieces) {
    const Size size = atlas.grid.tile;
    const Point source = point_of(tile["src"]);
    const Flip flip = flip_of(tile["f"]);
    // A tile that is not the size of its cell is mirrored about the cell.
    const Vec2 pivot{has(flip, Flip::horizontal) ? 1 - grid.pivot.x : grid.pivot.x,
                     has(flip, Flip::vertical) ? 1 - grid.pivot.y : grid.pivot.y};
    const Point corner = point_of(tile["px"]) + nearest_pixel(pivot * (grid.cell - size.width));

    // The last column and row of a tileset can be parts of tiles.
    const Rect present = atlas.image->bounds().moved(-source).intersected(Rect::at({}, size));
    if (present.empty()) {
        return reading.error(
            "unknown-tile", at(tile["src"]),
            fmt::format("the tile at ({}, {}) is taken from ({}, {}), outside the image of {}",
                        corner.x, corner.y, source.x, source.y,
                        in_quotes(atlas.tileset.sheet->name())),
            "restore the image's size, or open the project in LDtk and save it");
    }
    const Rect shown = flipped(present, size, flip).moved(corner).intersected(grid.clip);
    if (shown.empty()) return;
    const Rect cells =
        Rect::from_edges(floor_div(shown.x, grid.cell), floor_div(shown.y, grid.cell),
                         ceil_div(shown.right(), grid.cell), ceil_div(shown.bottom(), grid.cell));
    constexpr std::int64_t cost_of_a_piece = 128;
    if (cells.area() > 4) reading.charge_bytes(cells.area() * cost_of_a_piece, at(tile));

    Piece piece{&atlas, make_tile(atlas.tile_at(source), flip), {}, {}, opacity_of(tile["a"])};
    for (int y = cells.y; y < cells.bottom(); ++y) {
        for (int x = cells.x; x < cells.right(); ++x) {
            const Rect box{x * grid.cell, y * grid.cell, grid.cell, grid.cell};
            const Rect part = shown.intersected(box);
            piece.source = flipped(part.moved(-corner), size, flip).moved(source);
            piece.offset = {part.x - box.x, part.bottom() - box.bottom()};
            pieces.push_back({{x, y}, piece});
        }
    }
}

bool is_plain_tile(const Piece& piece, int cell) {
    const Size size = piece.source.size();
    return tile_id(piece.origin) != 0 && piece.opacity == 255 && size == Size{cell, cell} &&
           size == piece.atlas->grid.tile;
}

}  // namespace

std::vector<FilledCell> read_layer_tiles(Json tiles, const Atlas& atlas, const LayerGrid& grid,
                                         Stacks& stacks, Reading& reading) {
    std::vector<CellPiece> pieces;
    pieces.reserve(tiles.items().size());
    for (const Json tile : tiles.items()) {
        reading.attempt([&] { cut_along_grid(tile, atlas, grid, reading, pieces); });
    }
    std::ranges::stable_sort(
        pieces, {}, [](const CellPiece& item) { return std::pair(item.cell.y, item.cell.x); });

    std::vector<FilledCell> cells;
    std::vector<Piece> stack;
    for (auto next = pieces.begin(); next != pieces.end(); stack.clear()) {
        const Point cell = next->cell;
        for (; next != pieces.end() && next->cell == cell; ++next) stack.push_back(next->piece);
        const bool plain = stack.size() == 1 && is_plain_tile(stack.front(), grid.cell);
        cells.push_back({cell, plain ? stack.front().origin : stacks.add(stack)});
    }
    return cells;
}

}  // namespace rastile::ldtk
