#include "render/cell_window.hpp"

#include <rastile/core/diagnostic.hpp>

#include <fmt/core.h>

#include <bit>
#include <cstring>

namespace rastile {
namespace {

constexpr std::size_t most_window_bytes = std::size_t{1} << 29;

/// Moves a row to other slots, reading only those that it did not hold.
void slide_row(const Tilemap& tilemap, CellWindow::Row& row, Interval slots, std::int64_t& visits) {
    Interval held = row.slots.intersected(slots);
    if (held.empty()) {
        held = {slots.end, slots.end};
    } else if (slots.begin != row.slots.begin) {
        std::memmove(row.keys + (held.begin - slots.begin), &row.key(held.begin),
                     held.size() * sizeof(TileKey));
    }
    row.slots = slots;
    row.may_animate = true;
    visit_cells(tilemap, row.line, {slots.begin, held.begin}, row.keys, visits);
    visit_cells(tilemap, row.line, {held.end, slots.end}, row.keys + (held.end - slots.begin),
                visits);
}

}  // namespace

/// Makes room for any view of this size, wherever it is, so that scrolling never allocates.
void CellWindow::reserve(const Tilemap& tilemap, Rect corners) {
    const Projection& projection = tilemap.projection();
    const Rect anywhere = Rect::at({}, corners.size());
    const int line_count = std::min(lines_at(projection, anywhere).size() + 2,
                                    lines_in(projection, tilemap.bounds()).size());
    const int slot_count = std::min(anywhere.width / cell_line(projection, 0).corner_step.x + 1,
                                    tilemap.bounds().width);
    if (line_count <= std::ssize(rows_) && slot_count <= row_capacity_) return;

    const std::size_t row_count = std::max(rows_.size(), std::bit_ceil<std::size_t>(line_count));
    const int capacity = std::max(row_capacity_, slot_count);
    if (row_count * (sizeof(Row) + capacity * sizeof(TileKey)) > most_window_bytes) {
        throw Error(
            "limit-exceeded",
            fmt::format("a camera sees {} x {} cells of one layer", slot_count, line_count),
            "zoom in, or use a smaller viewport, larger cells, or tiles that overhang them less");
    }
    std::vector<Row> rows(row_count);
    std::vector<TileKey> keys(row_count * capacity);
    for (std::size_t index = 0; index < row_count; ++index)
        rows[index].keys = keys.data() + index * capacity;
    for (int line = lines_.begin; line < lines_.end; ++line) {
        Row& moved = rows[line & (row_count - 1)];
        TileKey* const home = moved.keys;
        moved = row(line);
        std::copy_n(moved.keys, moved.slots.size(), home);
        moved.keys = home;
    }
    rows_ = std::move(rows);
    keys_ = std::move(keys);
    row_capacity_ = capacity;
}

std::int64_t CellWindow::show(const Tilemap& tilemap, Rect corners) {
    if (corners == corners_) return 0;
    if (!corners_ || corners.size() != corners_->size()) reserve(tilemap, corners);
    const Interval lines = visible_lines(tilemap, corners);
    const bool same_slots = tilemap.projection().orientation == Orientation::orthogonal;
    std::int64_t visits = 0;
    Interval slots;
    for (int line = lines.begin; line < lines.end; ++line) {
        Row& row = writable_row(line);
        if (!lines_.contains(line)) row = {cell_line(tilemap.projection(), line), {}, row.keys};
        if (line == lines.begin || !same_slots) slots = visible_slots(tilemap, row.line, corners);
        if (slots != row.slots) slide_row(tilemap, row, slots, visits);
    }
    lines_ = lines;
    corners_ = corners;
    return visits;
}

void CellWindow::mark_edited(const Projection& projection, Rect cells) noexcept {
    const Interval lines = lines_in(projection, cells).intersected(lines_);
    for (int line = lines.begin; line < lines.end; ++line) {
        Row& row = writable_row(line);
        const Interval slots = row.line.slots_in(cells).intersected(row.slots);
        if (slots.empty()) continue;
        for (int slot = slots.begin; slot < slots.end; ++slot) row.key(slot) |= edited_flag;
        row.edited = row.edited.empty() ? slots
                                        : Interval{std::min(row.edited.begin, slots.begin),
                                                   std::max(row.edited.end, slots.end)};
        any_edited_ = true;
    }
}

void CellWindow::invalidate() noexcept {
    corners_.reset();
    for (Row& row : rows_) row.may_animate = true;
}

}  // namespace rastile
