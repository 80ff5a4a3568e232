#pragma once
#include <rastile/raster/paint.hpp>
#include <rastile/runtime/camera.hpp>

#include <string>

namespace rastile {

/// Where and how a tilemap is drawn in a scene. All its cells are one draw group.
struct Placement {
    Point position;  ///< Of the tilemap's pixel (0, 0), in the world.
    double z = 0;    ///< Higher is in front.
    Paint paint;     ///< Applied to each tile on its own.
    Parallax parallax;
    bool visible = true;
    std::uint32_t groups = 1;  ///< See `Camera::sees`.
    std::string name;          ///< For reports.
    OptionalEffects effects;

    friend bool operator==(const Placement&, const Placement&) = default;
};

using PlacementId = Id<Placement>;

}  // namespace rastile
