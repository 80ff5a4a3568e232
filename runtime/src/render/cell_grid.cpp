#include "render/cell_grid.hpp"

#include "render/cell_painter.hpp"

namespace rastile {
namespace {

/// The cells of one axis that pixels from `begin` up to `end` touch.
Interval cells_across(int begin, int end, int anchor, int side) {
    return {floor_div(begin - anchor, side), ceil_div(end - anchor, side)};
}

/// The part of an overlay's row that lies on a run of cells.
struct OverlayRow {
    const CellWindow::Row* row = nullptr;
    Point first;  ///< The overlay's cell on the run's first.
    Interval slots;
};

OverlayRow overlay_row(const CellGrid& overlay, Point corner, int count) {
    const Point first{floor_div(corner.x - overlay.anchor.x, overlay.cell.width),
                      floor_div(corner.y - overlay.anchor.y, overlay.cell.height)};
    if (!overlay.window->lines().contains(first.y)) return {};
    const CellWindow::Row& row = overlay.window->row(first.y);
    return {&row, first, row.slots.intersected({first.x, first.x + count})};
}

/// False if the overlay's cells are so few that drawing them one by one is cheaper.
bool is_worth_fusing(const RunLayer& overlay, int count) {
    return overlay.packed != nullptr ||
           (count - std::count(overlay.keys, overlay.keys + count, TileKey{0})) * 8 >= count;
}

RunLayer run_layer(const CellGrid& grid, const TileKey* keys, int count) {
    RunLayer layer{keys, grid.stamps->cutout_pixels().data()};
    grid.packed->offer(layer, count);
    return layer;
}

/// `canvas` is within one row of cells, and `slots` are those that it can show.
void paint_solid_run(const Canvas& canvas, const CellGrid& grid, const CellGrid* overlay, int line,
                     Interval slots) {
    const int count = slots.size();
    const Point corner =
        grid.anchor + Point{slots.begin * grid.cell.width, line * grid.cell.height};
    CellRun run{.ground = run_layer(grid, &grid.window->row(line).key(slots.begin), count),
                .cell_width = grid.cell.width};
    const OverlayRow above =
        overlay != nullptr ? overlay_row(*overlay, corner, count) : OverlayRow{};
    if (above.slots.size() == count) {
        const RunLayer cutouts = run_layer(*overlay, &above.row->key(above.first.x), count);
        if (is_worth_fusing(cutouts, count)) run.overlay = cutouts;
    }
    const bool fused = run.overlay.keys != nullptr;
    canvas.draw_cells(run, corner);
    if (above.slots.empty()) return;
    const Stamps& stamps = *overlay->stamps;
    if (fused && !stamps.any_blended()) return;
    blit_cells(canvas, *above.row, above.slots, overlay->anchor,
               (fused ? stamps.blended_blits() : stamps.blits()).data());
}

}  // namespace

Interval CellGrid::first_solid_run(Rect strip, int least_cells) const {
    const Interval lines = cells_across(strip.y, strip.bottom(), anchor.y, cell.height);
    if (window->lines().intersected(lines) != lines) return {};
    const auto [leftmost, rightmost] = shift_range(shifts, strip);
    const Interval wanted =
        cells_across(strip.x - rightmost, strip.right() - leftmost, anchor.x, cell.width);
    // Every row of an orthogonal window holds the same slots.
    const CellWindow::Row& top_row = window->row(lines.begin);
    const Interval slots = wanted.intersected(top_row.slots);
    const Pixel* const* solids = stamps->solid_pixels().data();

    const int least = std::min(least_cells, wanted.size());
    const auto run_around = [&](int probe) {
        Interval run = slots;
        for (int line = lines.begin; line < lines.end; ++line) {
            const TileKey* const keys = &window->row(line).key(probe);
            const TileKey* const gap =
                std::find_if(keys, keys + (run.end - probe),
                             [=](TileKey key) { return solids[key] == nullptr; });
            const int end = probe + static_cast<int>(gap - keys);
            if (end == probe) return Interval{};
            int begin = probe;
            while (begin > run.begin && solids[keys[begin - 1 - probe]] != nullptr) --begin;
            run = {begin, end};
            if (run.size() < least) break;
        }
        return run;
    };
    // A run that is long enough cannot fall between two probes.
    for (int probe = slots.begin + least - 1; probe < slots.end; probe += least) {
        if (solids[top_row.key(probe)] == nullptr) continue;
        const Interval run = run_around(probe);
        if (run.size() < least) continue;
        const Interval columns = Interval{strip.x, strip.right()}.intersected(
            {anchor.x + run.begin * cell.width + rightmost,
             anchor.x + run.end * cell.width + leftmost});
        if (!columns.empty()) return columns;
    }
    return {};
}

bool CellGrid::lines_up_with(const CellGrid& other, Rect strip) const {
    const Point apart = other.anchor - anchor;
    if (cell != other.cell || apart.x % cell.width != 0 || apart.y % cell.height != 0) return false;
    if (shifts == nullptr || other.shifts == nullptr) return shifts == other.shifts;
    return std::equal(shifts + strip.y, shifts + strip.bottom(), other.shifts + strip.y);
}

bool CellGrid::holds_in(Rect strip) const {
    if (stamps->all_suit_grid()) return true;
    const auto [leftmost, rightmost] = shift_range(shifts, strip);
    const Rect shown =
        Rect::from_edges(strip.x - rightmost, strip.y, strip.right() - leftmost, strip.bottom());
    const Rect corners = corners_touching(shown.moved(-anchor), stamps->reach());
    const Interval lines =
        cells_across(corners.y, corners.bottom(), 0, cell.height).intersected(window->lines());
    for (int line = lines.begin; line < lines.end; ++line) {
        const CellWindow::Row& row = window->row(line);
        const Interval slots =
            cells_across(corners.x, corners.right(), 0, cell.width).intersected(row.slots);
        for (int slot = slots.begin; slot < slots.end; ++slot) {
            if (!stamps->suits_grid(row.key(slot))) return false;
        }
    }
    return true;
}

void CellGrid::paint_solid(const Canvas& canvas, const CellGrid* overlay) const {
    const Rect strip = canvas.clip();
    const Interval lines = cells_across(strip.y, strip.bottom(), anchor.y, cell.height);
    // However it is placed and sheared, the cells of a piece fit in one run.
    const int piece_width = (CellRun::most_cells - 2) * cell.width - widest_shear;
    for (int line = lines.begin; line < lines.end; ++line) {
        for (int x = strip.x; x < strip.right(); x += piece_width) {
            const Canvas piece =
                canvas.clipped({x, anchor.y + line * cell.height, piece_width, cell.height})
                    .sheared(shifts);
            const Rect area = piece.area();
            paint_solid_run(piece, *this, overlay, line,
                            cells_across(area.x, area.right(), anchor.x, cell.width));
        }
    }
}

}  // namespace rastile
