#include "render/effects/clip_window.hpp"

#include <cmath>

#include "tilemap/cell_lines.hpp"

namespace rastile {
namespace {

/// The columns within the window. A row with none gets an empty interval at its middle.
Interval window_columns(const ClipWindow& window, int row) {
    const Rect box = window.box;
    const int middle = box.x + box.width / 2;
    if (row < box.y || row >= box.bottom()) return {middle, middle};
    if (!window.round) return {box.x, box.right()};
    // In half pixels from the centre. IEEE 754 fixes a square root, as it does a quotient.
    const double down = 2 * (row - box.y) + 1 - box.height;
    const double across =
        box.width * std::sqrt(1.0 * box.height * box.height - down * down) / box.height;
    const int inset = -snap((across + 1 - box.width) / 2);
    return 2 * inset < box.width ? Interval{box.x + inset, box.right() - inset}
                                 : Interval{middle, middle};
}

/// Visits `columns_of(row)` in each row: first what all rows share, as one rectangle, and then the
/// fringes, with equal neighbours joined.
template <class ColumnsOf>
void visit_rows(Rect area, const ColumnsOf& columns_of, const std::function<void(Rect)>& visit) {
    const auto visit_part = [&](int left, int top, int right, int bottom) {
        if (left < right) visit(Rect::from_edges(left, top, right, bottom));
    };
    const Interval all{area.x, area.right()};
    Interval shared = all;
    for (int row = area.y; row < area.bottom(); ++row) shared = shared.intersected(columns_of(row));
    visit_part(shared.begin, area.y, shared.end, area.bottom());

    for (int top = area.y, bottom = top; top < area.bottom(); top = bottom) {
        const Interval own = all.intersected(columns_of(top));
        while (bottom < area.bottom() && all.intersected(columns_of(bottom)) == own) ++bottom;
        visit_part(own.begin, top, shared.empty() ? own.end : shared.begin, bottom);
        if (!shared.empty()) visit_part(shared.end, top, own.end, bottom);
    }
}

}  // namespace

void for_each_shown_part(const ClipWindow& window, Rect area,
                         const std::function<void(Rect)>& visit) {
    if (!window.inverted) {
        area = area.intersected(window.box);
        return visit_rows(
            area, [&](int row) { return window_columns(window, row); }, visit);
    }
    visit_rows(
        area,
        [&](int row) {
            return Interval{area.x, window_columns(window, row).begin};
        },
        visit);
    visit_rows(
        area,
        [&](int row) {
            return Interval{window_columns(window, row).end, area.right()};
        },
        visit);
}

}  // namespace rastile
