#pragma once
#include <rastile/runtime/scene.hpp>

#include <functional>
#include <variant>

namespace rastile {

/// One thing that draws in a part of a frame: an actor, a text, a shape, or a single cell. A layer
/// with a matrix, `line_walks` or `edges` is one thing, with the cell under the region's middle.
struct Picked {
    std::variant<PlacementId, ActorId, TextId, ShapeId> id;
    Point cell;           ///< Of a placement.
    Tile tile = no_tile;  ///< Of a placement.
    Rect area;            ///< In frame pixels, within the region that was asked for.
    /// It alone, on a clear background, over `area`. Valid only during the call.
    ConstImageView pixels;
};

/// Visits, from back to front, all that puts at least one pixel within `region` of a frame of this
/// size, whether or not something in front hides it. It reads the whole scene afresh, so it is for
/// tools and clicks rather than for every frame. `visit` must not change the scene. Throws as
/// `Renderer::draw` does.
void pick(Scene& scene, Size frame, Rect region, const std::function<void(const Picked&)>& visit);

}  // namespace rastile
