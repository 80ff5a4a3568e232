#pragma once
#include <rastile/raster/paint.hpp>
#include <rastile/runtime/camera.hpp>

#include <optional>
#include <string>

namespace rastile {

/// A tilemap's position and appearance in a scene: a tile layer. All its cells are at one z.
struct Placement {
    Point position;  ///< Where the tilemap's pixel (0, 0) is in the world.
    double z = 0;    ///< Higher is in front.
    Paint paint;     ///< Applied to each tile on its own.
    Parallax parallax;
    bool visible = true;
    std::uint32_t groups = 1;  ///< See `Camera::sees`.
    std::string name;          ///< Shown in reports.
    OptionalEffects effects;
    /// Turns on y-sorting by rows, so that actors walk behind tall tiles. Each row's feet are this
    /// many pixels below the centres of its cells, and 0 suits walls. Rows are sorted among the
    /// actors with `feet`, and the rows of other layers, that have the same z. A layer with a
    /// matrix, `line_walks` or `edges` is not sorted, and nor are `front_tiles`.
    std::optional<int> feet;

    friend bool operator==(const Placement&, const Placement&) = default;
};

using PlacementId = Id<Placement>;

}  // namespace rastile
