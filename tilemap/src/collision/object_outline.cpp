#include "collision/object_outline.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

namespace rastile {
namespace {

/// A box whose corners are quarters of an ellipse, each in four straight pieces.
std::vector<Vec2> rounded_box_corners(Vec2 size, Vec2 radius) {
    constexpr int pieces = 4;
    std::vector<Vec2> corners;
    for (int quarter = 0; quarter < 4; ++quarter) {
        const Vec2 centre{quarter == 0 || quarter == 3 ? size.x - radius.x : radius.x,
                          quarter < 2 ? size.y - radius.y : radius.y};
        for (int piece = 0; piece <= pieces; ++piece) {
            const Vec2 out = direction(90.0 * quarter + 90.0 * piece / pieces);
            corners.push_back(centre + Vec2{out.x * radius.x, out.y * radius.y});
        }
    }
    return corners;
}

std::vector<Vec2> unrotated_corners(const MapObject& shape) {
    const Vec2 size = shape.size;
    const double round = std::min(size.x, size.y) / 2;
    switch (shape.shape) {
        case ObjectShape::rectangle: return {{}, {size.x, 0}, size, {0, size.y}};
        case ObjectShape::ellipse: return rounded_box_corners(size, size * 0.5);
        case ObjectShape::capsule: return rounded_box_corners(size, {round, round});
        case ObjectShape::polygon:
        case ObjectShape::polyline: return shape.points;
        default: return {};
    }
}

}  // namespace

Polygon collision_outline(const MapObject& shape, const OutlineOptions& options) {
    std::vector<Vec2> corners = unrotated_corners(shape);
    if (std::ranges::adjacent_find(corners, std::not_equal_to()) == corners.end()) return {};
    if (options.open_polylines && shape.shape == ObjectShape::polyline) {
        // There and back again, it encloses nothing.
        const std::vector<Vec2> back(corners.rbegin() + 1, corners.rend() - 1);
        corners.insert(corners.end(), back.begin(), back.end());
    }
    Vec2 position = shape.position;
    if (const std::optional<Size> grid = options.isometric_grid) {
        const auto projected = [&](Vec2 stored) {
            return Vec2{(stored.x - stored.y) * grid->width / grid->height, stored.x + stored.y} *
                   0.5;
        };
        std::ranges::transform(corners, corners.begin(), projected);
        position =
            projected(position) + to_vec2({grid->width / 2, options.image_height - grid->height});
    }
    Polygon outline;
    for (const Vec2 corner : corners) {
        const Point pixel = nearest_pixel(position + rotated(corner, shape.rotation));
        if (outline.empty() || outline.back() != pixel) outline.push_back(pixel);
    }
    if (outline.size() == 1) outline.push_back(outline.front() + Point{1, 0});
    return outline;
}

}  // namespace rastile
