#include <rastile/core/diagnostic.hpp>
#include <rastile/tilemap/projection.hpp>

#include <fmt/core.h>

#include <cstdlib>
#include <initializer_list>

#include "tilemap/cell_lines.hpp"

namespace rastile {
namespace {

using Wide = std::int64_t;

constexpr int largest_cell_side = 1 << 16;

bool is_staggered(const Projection& projection) {
    return projection.orientation == Orientation::staggered ||
           projection.orientation == Orientation::hexagonal;
}

bool has_half_row_lines(const Projection& projection) {
    return is_staggered(projection) && projection.stagger_axis == StaggerAxis::x;
}

bool follows_render_order(const Projection& projection) {
    return projection.orientation == Orientation::orthogonal ||
           projection.orientation == Orientation::oblique;
}

Point skew_of(const Projection& projection) {
    return projection.orientation == Orientation::oblique ? projection.skew : Point{};
}

bool is_shifted(const Projection& projection, int index) {
    return ((index & 1) != 0) == (projection.stagger_index == StaggerIndex::odd);
}

/// Tiled rounds a staggered cell's slopes down, so its bottom can be a pixel above the stated one.
int stagger_lift(const Projection& projection) {
    if (!is_staggered(projection)) return 0;
    const bool flat_in_height = projection.orientation == Orientation::hexagonal &&
                                projection.stagger_axis == StaggerAxis::y;
    return (projection.cell.height - (flat_in_height ? projection.hex_side : 0)) % 2;
}

Wide determinant(const Projection& projection) {
    const Point skew = skew_of(projection);
    return projection.cell.area() - Wide{skew.x} * skew.y;
}

Point cell_corner(const Projection& projection, Point cell) {
    const auto [width, height] = projection.cell;
    if (projection.orientation == Orientation::isometric) {
        // Half pixels round up. As in Tiled, the box starts a whole number left of the top corner.
        return {floor_div((cell.x - cell.y) * width + 1, 2) +
                    projection.isometric_rows * width / 2 - width / 2,
                floor_div((cell.x + cell.y) * height + 1, 2)};
    }
    if (is_staggered(projection)) {
        const Point step = stagger_steps(projection);
        const int lift = stagger_lift(projection);
        if (projection.stagger_axis == StaggerAxis::x) {
            return {cell.x * step.x,
                    (2 * cell.y + (is_shifted(projection, cell.x) ? 1 : 0)) * step.y - lift};
        }
        return {(2 * cell.x + (is_shifted(projection, cell.y) ? 1 : 0)) * step.x,
                cell.y * step.y - lift};
    }
    const Point skew = skew_of(projection);
    return {cell.x * width + (cell.y + 1) * skew.x, cell.y * height + cell.x * skew.y};
}

Interval clamped_interval(Wide begin, Wide end) {
    constexpr Wide far = Wide{2} * max_coordinate;
    return {static_cast<int>(std::clamp(begin, -far, far)),
            static_cast<int>(std::clamp(end, -far, far))};
}

/// The n for which `start` + n × `step` is from `low` up to `high`.
Interval solve(Wide start, Wide step, Wide low, Wide high) {
    if (step == 0)
        return start >= low && start < high ? clamped_interval(INT64_MIN, INT64_MAX) : Interval{};
    if (step < 0) return solve(-start, -step, 1 - high, 1 - low);
    return clamped_interval(ceil_div(low - start, step), ceil_div(high - start, step));
}

Interval solve(Point start, Point step, Rect area) {
    return solve(start.x, step.x, area.x, area.right())
        .intersected(solve(start.y, step.y, area.y, area.bottom()));
}

/// Inverts the shear at the rectangle's corners, between which all its rows lie.
Interval oblique_lines_at(const Projection& projection, Rect pixels) {
    const Wide divisor = determinant(projection);
    Wide low = INT64_MAX;
    Wide high = INT64_MIN;
    for (const Wide x : {pixels.x, pixels.right() - 1}) {
        for (const Wide y : {pixels.y, pixels.bottom() - 1}) {
            const Wide scaled =
                y * projection.cell.width - (x - projection.skew.x) * projection.skew.y;
            low = std::min(low, divisor < 0 ? -scaled : scaled);
            high = std::max(high, divisor < 0 ? -scaled : scaled);
        }
    }
    return solve(0, std::abs(divisor), low, high + 1);
}

}  // namespace

Point stagger_steps(const Projection& projection) noexcept {
    const int flat = projection.orientation == Orientation::hexagonal ? projection.hex_side : 0;
    const int flat_x = projection.stagger_axis == StaggerAxis::x ? flat : 0;
    const int flat_y = flat - flat_x;
    return {(projection.cell.width - flat_x) / 2 + flat_x,
            (projection.cell.height - flat_y) / 2 + flat_y};
}

void Projection::check() const {
    const auto fail = [&](const std::string& cause, const char* remedy) {
        throw Error("bad-projection",
                    fmt::format("cells of {} x {} pixels {}", cell.width, cell.height, cause),
                    remedy);
    };
    const auto in_range = [](int length) {
        return length >= -largest_cell_side && length <= largest_cell_side;
    };
    if (cell.empty()) fail("have no size", "give the tile width and height as 1 or more");
    if (!in_range(cell.width) || !in_range(cell.height) || !in_range(skew.x) || !in_range(skew.y) ||
        !in_range(hex_side)) {
        fail("are too large", "keep the tile size, skew and hexagon side within 65536 pixels");
    }
    if (is_staggered(*this) && (stagger_steps(*this).x <= 0 || stagger_steps(*this).y <= 0)) {
        fail("are too small to stagger", "give tiles of 2 pixels or more, and a side of 0 or more");
    }
    if (determinant(*this) == 0) fail("are skewed onto one line", "reduce the skew");
    if (orientation == Orientation::isometric &&
        (isometric_rows < 0 || Wide{isometric_rows} * cell.width > max_coordinate)) {
        fail(fmt::format("cannot form {} isometric rows", isometric_rows),
             "reduce the map's height");
    }
}

Rect Projection::cell_box(Point position) const noexcept {
    return Rect::at(cell_corner(*this, position), cell);
}

Interval CellLine::slots_in(Rect cells) const noexcept {
    return solve(first_cell, cell_step, cells);
}

Interval CellLine::slots_at(Rect pixels) const noexcept {
    return solve(first_corner, corner_step, pixels);
}

CellLine cell_line(const Projection& projection, int line) noexcept {
    Point first{0, line};
    Point step{1, 0};
    if (projection.orientation == Orientation::isometric) {
        step = {1, -1};
    } else if (has_half_row_lines(projection)) {
        const bool lowered = (line & 1) != 0;
        first = {is_shifted(projection, 0) == lowered ? 0 : 1, line >> 1};
        step = {2, 0};
    }
    const Point corner = cell_corner(projection, first);
    return {first, step, corner, cell_corner(projection, first + step) - corner};
}

Interval lines_in(const Projection& projection, Rect cells) noexcept {
    if (cells.empty()) return {};
    if (projection.orientation == Orientation::isometric) {
        return {cells.x + cells.y, cells.right() + cells.bottom() - 1};
    }
    if (has_half_row_lines(projection)) return {2 * cells.y, 2 * cells.bottom()};
    return {cells.y, cells.bottom()};
}

Interval lines_at(const Projection& projection, Rect pixels) noexcept {
    if (pixels.empty()) return {};
    if (projection.orientation == Orientation::oblique) return oblique_lines_at(projection, pixels);
    if (projection.orientation == Orientation::isometric) {
        return solve(1, projection.cell.height, Wide{2} * pixels.y, Wide{2} * pixels.bottom());
    }
    const int step =
        is_staggered(projection) ? stagger_steps(projection).y : projection.cell.height;
    return solve(-stagger_lift(projection), step, pixels.y, pixels.bottom());
}

bool lines_run_backward(const Projection& projection) noexcept {
    return follows_render_order(projection) &&
           (projection.order == RenderOrder::right_up || projection.order == RenderOrder::left_up);
}

bool slots_run_backward(const Projection& projection) noexcept {
    return follows_render_order(projection) &&
           (projection.order == RenderOrder::left_down || projection.order == RenderOrder::left_up);
}

Rect addressable_cells(const Projection& projection) noexcept {
    const Point skew = skew_of(projection);
    const int flat = projection.orientation == Orientation::hexagonal ? projection.hex_side : 0;
    const int longest_step = std::max({projection.cell.width + std::abs(skew.x),
                                       projection.cell.height + std::abs(skew.y), flat});
    const int reach = max_coordinate / 2 / longest_step;
    return Rect::from_edges(-reach, -reach, reach, reach);
}

}  // namespace rastile
