#pragma once
#include <rastile/raster/animation.hpp>
#include <rastile/raster/paint.hpp>
#include <rastile/runtime/camera.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

namespace rastile {

/// A picture that stands in a scene.
struct Actor {
    Sprite sprite;
    Vec2 position;           ///< Where the pivot is, in pixels of its `space`, rounded down.
    double z = 0;            ///< Higher is in front.
    Flip flip = Flip::none;  ///< Within the picture's own box, before scale and rotation.
    Paint paint;
    bool visible = true;

    Vec2 pivot;  ///< In pixels of the flipped picture. By default its top-left corner.
    Vec2 scale{1, 1};
    double rotation = 0;  ///< Degrees clockwise about the pivot, after scaling.

    /// If set, the actor's feet are this many pixels below its position. Within one z, actors with
    /// feet are drawn after all else, the lowest on the screen last.
    std::optional<int> feet;
    /// If set, it shows instead of `sprite`, and follows the scene's clock.
    std::shared_ptr<const Animation> animation;

    Space space = Space::world;
    Parallax parallax;
    bool repeat_x = false;  ///< Tile the picture across the view. Ignored when rotated.
    bool repeat_y = false;
    std::uint32_t groups = 1;  ///< See `Camera::sees`.
    std::string name;          ///< For reports.
    OptionalEffects effects;

    friend bool operator==(const Actor&, const Actor&) = default;
};

using ActorId = Id<Actor>;

}  // namespace rastile
