#pragma once
#include <rastile/raster/animation.hpp>
#include <rastile/raster/paint.hpp>
#include <rastile/runtime/camera.hpp>
#include <rastile/runtime/live_picture.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

namespace rastile {

/// A sprite in a scene, with its position and the way it is drawn.
struct Actor {
    Sprite sprite;
    Vec2 position;           ///< The pivot's position in its `space`, rounded down to a pixel.
    double z = 0;            ///< Higher is in front.
    Flip flip = Flip::none;  ///< Applied before scale and rotation.
    Paint paint;
    bool visible = true;

    Vec2 pivot;  ///< The origin, in pixels from the flipped sprite's top-left corner.
    Vec2 scale{1, 1};
    double rotation = 0;  ///< Degrees clockwise about the pivot, after scaling.

    /// Turns on y-sorting: the actor's feet are this many pixels below its position. Among equal z,
    /// such actors are drawn last, from the top of the screen down.
    std::optional<int> feet;
    /// A looping animation to show instead of `sprite`. It follows the scene's clock.
    std::shared_ptr<const Animation> animation;

    Space space = Space::world;
    Parallax parallax;
    bool repeat_x = false;  ///< Repeat the sprite across the view, unless it is rotated.
    bool repeat_y = false;
    std::uint32_t groups = 1;  ///< See `Camera::sees`.
    std::string name;          ///< Shown in reports.
    OptionalEffects effects;
    /// A picture that the game draws into, to show instead of `sprite` and `animation`. With a
    /// `flip`, or effects other than a wash, each change copies and repaints all of it.
    std::shared_ptr<const LivePicture> live;

    friend bool operator==(const Actor&, const Actor&) = default;
};

using ActorId = Id<Actor>;

}  // namespace rastile
