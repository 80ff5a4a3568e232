#include <rastile/core/diagnostic.hpp>
#include <rastile/raster/figure.hpp>

#include <fmt/core.h>

#include <cmath>
#include <cstdlib>
#include <tuple>
#include <utility>

namespace rastile {
namespace {

/// Pieces of single rows. They may overlap.
using FigureRows = std::vector<Rect>;

void check_figure_point(std::int64_t x, std::int64_t y) {
    constexpr int limit = 1 << 16;
    if (std::abs(x) <= limit && std::abs(y) <= limit) return;
    throw Error("bad-argument", fmt::format("a figure cannot reach ({}, {})", x, y),
                fmt::format("keep within {} of the origin, and move it by its position", limit));
}

void check_figure_box(Rect box) {
    check_figure_point(box.x, box.y);
    check_figure_point(std::int64_t{box.x} + box.width, std::int64_t{box.y} + box.height);
}

/// One pixel for each step along the longer axis; the same ones from either end.
void add_line(FigureRows& rows, Point from, Point to) {
    check_figure_point(from.x, from.y);
    check_figure_point(to.x, to.y);
    if (std::tie(to.y, to.x) < std::tie(from.y, from.x)) std::swap(from, to);
    const Point delta = to - from;
    const std::int64_t steps = std::max({std::abs(delta.x), delta.y, 1});
    for (std::int64_t step = 0; step <= steps; ++step) {
        const auto along = [&](int length) {
            return static_cast<int>(floor_div(2 * step * length + steps, 2 * steps));
        };
        const Rect pixel{from.x + along(delta.x), from.y + along(delta.y), 1, 1};
        if (step > 0 && rows.back().y == pixel.y) {
            rows.back() = rows.back().united(pixel);
        } else {
            rows.push_back(pixel);
        }
    }
}

void add_interior(FigureRows& rows, const std::vector<Point>& corners) {
    std::vector<std::pair<int, int>> crossings;  // y, x
    for (std::size_t i = 0; i < corners.size(); ++i) {
        Point upper = corners[i];
        Point lower = corners[(i + 1) % corners.size()];
        if (lower.y < upper.y) std::swap(upper, lower);
        const Point delta = lower - upper;
        for (int y = 0; y < delta.y; ++y) {
            const auto x = ceil_div<std::int64_t>(std::int64_t{y} * delta.x, delta.y);
            crossings.emplace_back(upper.y + y, upper.x + static_cast<int>(x));
        }
    }
    std::sort(crossings.begin(), crossings.end());
    for (std::size_t i = 0; i + 1 < crossings.size(); i += 2) {
        const auto [y, left] = crossings[i];
        rows.push_back(Rect::from_edges(left, y, crossings[i + 1].second, y + 1));
    }
}

/// How many pixels at each end of a row of the box have their centres outside its ellipse.
int ellipse_inset(Size box, int row) {
    if (row < 0 || row >= box.height) return box.width;
    const double y = (2.0 * row + 1 - box.height) / box.height;
    const double half_width = box.width / 2.0 * std::sqrt(1 - y * y);
    return std::min(-snap(half_width - (box.width - 1) / 2.0), (box.width - 1) / 2);
}

}  // namespace

Figure::Figure(std::vector<Rect> rows) {
    std::erase_if(rows, [](Rect row) { return row.empty(); });
    std::sort(rows.begin(), rows.end(),
              [](Rect a, Rect b) { return std::tie(a.y, a.x) < std::tie(b.y, b.x); });
    for (const Rect row : rows) {
        bounds_ = bounds_.united(row);
        if (!parts_.empty() && parts_.back().y == row.y && parts_.back().right() >= row.x) {
            parts_.back() = parts_.back().united(row);
        } else {
            parts_.push_back(row);
        }
    }
}

Figure Figure::pixel(Point at) {
    return line(at, at);
}

Figure Figure::line(Point from, Point to) {
    return polyline({from, to});
}

Figure Figure::polyline(const std::vector<Point>& points) {
    FigureRows rows;
    for (std::size_t i = 0; i < points.size(); ++i)
        add_line(rows, points[i > 0 ? i - 1 : 0], points[i]);
    return Figure(std::move(rows));
}

Figure Figure::rectangle(Rect box, Fill fill) {
    check_figure_box(box);
    if (box.empty()) return {};
    if (fill == Fill::solid || box.width <= 2 || box.height <= 2) return Figure({box});
    return Figure({{box.x, box.y, box.width, 1},
                   {box.x, box.y + 1, 1, box.height - 2},
                   {box.right() - 1, box.y + 1, 1, box.height - 2},
                   {box.x, box.bottom() - 1, box.width, 1}});
}

Figure Figure::ellipse(Rect box, Fill fill) {
    check_figure_box(box);
    if (box.empty()) return {};
    FigureRows rows;
    for (int row = 0; row < box.height; ++row) {
        const int inset = ellipse_inset(box.size(), row);
        // The outline is the pixels that lack a neighbour above, below or beside them.
        const int inner = std::max(
            {inset + 1, ellipse_inset(box.size(), row - 1), ellipse_inset(box.size(), row + 1)});
        const int across = box.width - 2 * inset;
        const int length = fill == Fill::solid ? across : std::min(inner - inset, across);
        rows.push_back({box.x + inset, box.y + row, length, 1});
        rows.push_back({box.right() - inset - length, box.y + row, length, 1});
    }
    return Figure(std::move(rows));
}

Figure Figure::circle(Point center, int radius, Fill fill) {
    check_figure_point(center.x, center.y);
    check_figure_point(radius, 0);
    return ellipse({center.x - radius, center.y - radius, 2 * radius + 1, 2 * radius + 1}, fill);
}

Figure Figure::polygon(const std::vector<Point>& corners, Fill fill) {
    FigureRows rows;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        add_line(rows, corners[i], corners[(i + 1) % corners.size()]);
    }
    if (fill == Fill::solid) add_interior(rows, corners);
    return Figure(std::move(rows));
}

}  // namespace rastile
