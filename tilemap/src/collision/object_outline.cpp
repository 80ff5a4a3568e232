#include "collision/object_outline.hpp"

#include <cmath>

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

Polygon collision_outline(const MapObject& shape) {
    Polygon outline;
    for (const Vec2 corner : unrotated_corners(shape)) {
        const Point pixel = nearest_pixel(shape.position + rotated(corner, shape.rotation));
        if (outline.empty() || outline.back() != pixel) outline.push_back(pixel);
    }
    if (outline.size() < 3) outline.clear();
    return outline;
}

}  // namespace rastile
