#include "tilemap/cell_shape.hpp"

#include <rastile/core/vectors.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <tuple>

#include "tilemap/footprint.hpp"

namespace rastile {
namespace {

/// How a tile's picture lies in its cell.
struct PictureInCell {
    Vec2 scale{1, 1};
    Size size;  ///< Scaled, but not flipped.
    Flip flip = Flip::none;
    int degrees = 0;  ///< About its middle, after the flip.
    Point corner;

    [[nodiscard]] Point place(Point point) const {
        const auto scaled = [](int value, double factor) {
            return std::clamp(snap(value * factor + 0.5), -(1 << 16), 1 << 16);
        };
        const Rect dot{scaled(point.x, scale.x), scaled(point.y, scale.y), 0, 0};
        const Point placed = flipped(dot, size, flip).origin();
        if (degrees == 0) return placed + corner;
        const Vec2 middle{size.width / 2.0, size.height / 2.0};
        return nearest_pixel(middle + rotated(to_vec2(placed) - middle, degrees)) + corner;
    }
};

PictureInCell picture_in_cell(Tile tile, const Tilemap& tilemap) {
    const Size cell = tilemap.projection().cell;
    PictureInCell picture{.size = cell, .flip = tile_flip(tile)};
    if (tilemap.projection().orientation == Orientation::hexagonal) {
        picture.flip = tile_flip(tile & ~tile_flip_diagonal);
        picture.degrees =
            ((tile & tile_flip_diagonal) != 0 ? 60 : 0) + ((tile & tile_turn_120) != 0 ? 120 : 0);
    }
    const auto [sheet, index] = find_tile(tilemap.sheets(), tile);
    const auto parts = sheet != nullptr ? sheet->parts(index) : std::span<const TilePart>{};
    Vec2 shift;
    if (!parts.empty() && !parts.front().sprite.size().empty()) {
        const Size natural = parts.front().sprite.size();
        Vec2& scale = picture.scale;
        if (sheet->fit() != TileFit::natural) {
            scale = {1.0 * cell.width / natural.width, 1.0 * cell.height / natural.height};
        }
        if (sheet->fit() == TileFit::contain) scale.x = scale.y = std::min(scale.x, scale.y);
        picture.size = {snap(natural.width * scale.x + 0.5), snap(natural.height * scale.y + 0.5)};
        const Vec2 offset = to_vec2(sheet->offset()) + to_vec2(parts.front().offset);
        shift = {offset.x * scale.x, offset.y * scale.y};
        if (sheet->fit() == TileFit::contain) {
            shift +=
                to_vec2({cell.width - picture.size.width, picture.size.height - cell.height}) * 0.5;
        }
    }
    picture.corner = nearest_pixel(shift);
    picture.corner.y += cell.height - flipped(picture.size, picture.flip).height;
    return picture;
}

std::vector<CellShape::Edge> clockwise_edges(const Polygon& polygon, const PictureInCell& picture) {
    std::vector<CellShape::Edge> edges;
    std::int64_t twice_area = 0;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const Point from = picture.place(polygon[i]);
        const Point to = picture.place(polygon[(i + 1) % polygon.size()]);
        twice_area += std::int64_t{to.x - from.x} * (2 * picture.corner.y - from.y - to.y);
        if (from != to) edges.push_back({from, to});
    }
    if (twice_area < 0) {
        for (auto& edge : edges) std::swap(edge.from, edge.to);
    }
    return edges;
}

/// Where an edge passes through one column of pixels.
struct ColumnCrossing {
    double middle = 0;
    int top = 0;
    int bottom = 0;
};

/// Corners are whole numbers, so an edge either spans a column or misses it.
std::vector<ColumnCrossing> crossings_of_column(std::span<const CellShape::Edge> edges, int x) {
    std::vector<ColumnCrossing> crossings;
    for (auto [left, right] : edges) {
        if (left.x > right.x) std::swap(left, right);
        if (x < left.x || x >= right.x) continue;
        const std::int64_t run = right.x - left.x;
        const std::int64_t rise = right.y - left.y;
        const std::int64_t enter = left.y * run + (x - left.x) * rise;
        const std::int64_t leave = enter + rise;
        crossings.push_back({static_cast<double>(enter + leave) / static_cast<double>(run),
                             static_cast<int>(floor_div(std::min(enter, leave), run)),
                             static_cast<int>(ceil_div(std::max(enter, leave), run))});
    }
    std::ranges::sort(crossings, {}, [](const auto& c) { return std::tie(c.middle, c.top); });
    return crossings;
}

void append_strips(std::span<const CellShape::Edge> edges, Rect clip, std::vector<Rect>& strips) {
    int left = clip.right();
    int right = clip.x;
    for (const auto& edge : edges) {
        left = std::min(left, edge.from.x);
        right = std::max(right, edge.from.x);
    }
    std::vector<std::size_t> open;  // The strips that reach the column before this one.
    for (int x = std::max(left, clip.x); x < std::min(right, clip.right()); ++x) {
        const auto crossings = crossings_of_column(edges, x);
        std::vector<std::size_t> still_open;
        for (std::size_t i = 0; i + 1 < crossings.size(); i += 2) {
            // A level line takes the row below it, so that an actor stands exactly on it.
            const int bottom = std::max(crossings[i + 1].bottom, crossings[i].top + 1);
            const Rect strip =
                Rect::from_edges(x, crossings[i].top, x + 1, bottom).intersected(clip);
            if (strip.empty()) continue;
            const auto same = std::ranges::find_if(open, [&](std::size_t k) {
                return strips[k].right() == x && strips[k].y == strip.y &&
                       strips[k].height == strip.height;
            });
            still_open.push_back(same != open.end() ? *same : strips.size());
            if (same != open.end()) {
                ++strips[*same].width;
            } else {
                strips.push_back(strip);
            }
        }
        open = std::move(still_open);
    }
}

/// An upright edge with nothing on either side is a line. It takes the column on the side of the
/// picture's middle, or both if it is there, so that it mirrors exactly. The polygon's strips are
/// those from `first` on.
void append_upright_lines(std::span<const CellShape::Edge> edges, Rect clip, int twice_middle,
                          std::size_t first, std::vector<Rect>& strips) {
    for (const auto [from, to] : edges) {
        const int x = from.x;
        if (to.x != x || x <= clip.x || x >= clip.right()) continue;
        const int end = std::min(std::max(from.y, to.y), clip.bottom());
        std::vector<Rect> beside{{x, end, 0, 0}};
        std::ranges::copy_if(std::span(strips).subspan(first), std::back_inserter(beside),
                             [&](Rect strip) { return strip.x <= x && x <= strip.right(); });
        std::ranges::sort(beside, {}, &Rect::y);
        int y = std::max(std::min(from.y, to.y), clip.y);
        for (const Rect strip : beside) {
            if (y < std::min(strip.y, end)) {
                strips.push_back(Rect::from_edges(2 * x < twice_middle ? x : x - 1, y,
                                                  2 * x > twice_middle ? x : x + 1, strip.y));
            }
            y = std::max(y, strip.bottom());
        }
    }
}

double squared_distance_to_edge(Point half_pixels, CellShape::Edge edge) {
    const Vec2 along = to_vec2(edge.to - edge.from) * 2;
    const Vec2 from = to_vec2(half_pixels) - to_vec2(edge.from) * 2;
    if (dot(from, along) <= 0) return dot(from, from);
    if (dot(from, along) >= dot(along, along)) return dot(from - along, from - along);
    const double cross = from.x * along.y - from.y * along.x;
    return cross * cross / dot(along, along);
}

}  // namespace

CellShape::CellShape(const TilePolicy& policy, Tile tile, const Tilemap& tilemap)
    : region(policy.region), filter(policy.filter) {
    if (policy.response == Response::none || tile_id(tile) == 0) return;
    const Rect cell = Rect::at({}, tilemap.projection().cell);
    const Rect clip = inflated(cell, Point{cell.width, cell.height} * max_reach_cells);
    const auto add = [&](const Polygon& polygon, const PictureInCell& picture) {
        const auto outline = clockwise_edges(polygon, picture);
        const std::size_t first = parts.size();
        append_strips(outline, clip, parts);
        const int twice_middle = 2 * picture.corner.x + flipped(picture.size, picture.flip).width;
        append_upright_lines(outline, clip, twice_middle, first, parts);
        edges.insert(edges.end(), outline.begin(), outline.end());
    };
    if (!policy.shape.empty()) {
        const PictureInCell picture = picture_in_cell(tile, tilemap);
        for (const Polygon& polygon : policy.shape) add(polygon, picture);
    } else if (tilemap.projection().orientation == Orientation::orthogonal) {
        parts.push_back(cell);
    } else {
        add(footprint(tilemap.projection()), {.size = cell.size()});
    }
    const auto slanted = [](Edge e) { return e.from.x != e.to.x && e.from.y != e.to.y; };
    if (std::ranges::none_of(edges, slanted)) edges.clear();
    for (const Rect part : parts) bounds = bounds.united(part);
    if (!parts.empty()) response = policy.response;
    one_way = policy.one_way && response == Response::solid;
    is_plain_wall = response == Response::solid && !one_way && region == 0 && parts.size() == 1 &&
                    bounds == cell && edges.empty();
}

std::vector<Rect> covered_pixels(const Polygon& polygon, Rect clip) {
    std::vector<CellShape::Edge> edges;
    edges.reserve(polygon.size());
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        edges.push_back({polygon[i], polygon[(i + 1) % polygon.size()]});
    }
    std::vector<Rect> strips;
    append_strips(edges, clip, strips);
    return strips;
}

Point CellShape::normal_near(Point half_pixels, Point heading) const noexcept {
    Point best = -heading;
    std::pair least{std::numeric_limits<double>::infinity(), 0.0};
    for (const Edge& edge : edges) {
        const Point normal{edge.to.y - edge.from.y, edge.from.x - edge.to.x};
        const int facing = -(normal.x * heading.x + normal.y * heading.y);
        if (facing <= 0) continue;
        // A tie goes to the more slanted edge, so that a mirrored shape makes the same choice.
        const double squareness = 1.0 * facing / (std::abs(normal.x) + std::abs(normal.y));
        const std::pair rank{squared_distance_to_edge(half_pixels, edge), squareness};
        if (rank < least) std::tie(least, best) = std::pair{rank, normal};
    }
    return best;
}

}  // namespace rastile
