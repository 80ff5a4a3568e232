#pragma once
#include <rastile/runtime/scene.hpp>

#include <functional>
#include <variant>

namespace rastile {

/// A result of `pick`: an actor, a text, a shape, an emitter's particles, or one cell of a
/// placement. A layer with a matrix, `line_walks` or `edges` is one result, with the cell under the
/// middle of the region.
struct Picked {
    std::variant<PlacementId, ActorId, TextId, ShapeId> id;
    Point cell;           ///< Set for a placement.
    Tile tile = no_tile;  ///< Set for a placement.
    Rect area;            ///< In frame pixels, within the region that was asked for.
    /// Its own pixels within `area`, on a transparent background. Valid only during the call.
    ConstImageView pixels;
    EmitterId emitter;  ///< Set for particles, and then `id` is null.
};

/// Hit testing by pixels: calls `visit`, from back to front, for everything that draws at least one
/// pixel within `region` of a frame of this size, even if it is hidden behind something else. It
/// reads the whole scene, so use it for clicks and tools, not on every frame. `visit` must not
/// change the scene. Throws as `Renderer::draw` does.
void pick(Scene& scene, Size frame, Rect region, const std::function<void(const Picked&)>& visit);

}  // namespace rastile
