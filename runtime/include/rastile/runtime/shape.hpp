#pragma once
#include <rastile/raster/figure.hpp>
#include <rastile/raster/paint.hpp>
#include <rastile/runtime/camera.hpp>

#include <string>

namespace rastile {

/// A line, rectangle, circle or polygon of one colour in a scene.
struct Shape {
    Figure figure;
    Vec2 position;  ///< Added to the figure's pixels, rounded down.
    double z = 0;   ///< Higher is in front.
    Color color = white;
    BlendMode blend = BlendMode::normal;
    bool visible = true;
    Space space = Space::world;
    Parallax parallax;
    std::uint32_t groups = 1;  ///< See `Camera::sees`.
    std::string name;          ///< Shown in reports.

    friend bool operator==(const Shape&, const Shape&) = default;
};

using ShapeId = Id<Shape>;

}  // namespace rastile
