#pragma once
#include <rastile/raster/animation.hpp>
#include <rastile/raster/paint.hpp>
#include <rastile/runtime/camera.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace rastile {

/// A particle emitter: a source of sparks, smoke or rain that is one thing in a scene.
///
/// Particles follow the scene's clock, and are the same on every machine. They do not collide. Each
/// keeps the motion that it was born with, so a moving emitter leaves a trail. All of them take
/// their look from the emitter as it is now.
struct Emitter {
    /// Each particle takes a random value between these two.
    struct Range {
        double from = 0;
        double to = 0;

        friend bool operator==(Range, Range) = default;
    };

    static constexpr int longest_life_ms = 60'000;
    static constexpr int greatest_speed = 10'000;        ///< Also the greatest gravity.
    static constexpr int greatest_capacity = 1'000'000;  ///< Also the greatest rate.

    Vec2 position;
    Size area;     ///< Particles are born anywhere in a box of this size, centred on `position`.
    double z = 0;  ///< Higher is in front.

    double rate = 0;  ///< Particles a second. For bursts, call `Scene::emit`.
    Range life_ms{1000, 1000};
    Range speed;          ///< Pixels a second.
    Range angle{0, 360};  ///< Of the motion, in degrees clockwise from +x: 270 is up.
    Vec2 gravity;         ///< Pixels a second, each second.
    double drag = 0;  ///< The part of its first speed that a particle loses over its life: 0 to 1.

    Sprite sprite;  ///< Centred on the particle. If it is empty, a particle is one white pixel.
    /// Shown instead of `sprite`, and played once over each particle's life.
    std::shared_ptr<const Animation> animation;
    /// The tint and opacity over a particle's life: a gradient through these. None means white.
    std::vector<Color> colors;
    /// The scale over a particle's life, in the same way. None means 1.
    std::vector<double> scales;
    BlendMode blend = BlendMode::normal;

    std::uint64_t seed = 0;  ///< Emitters with the same seed and settings look alike.
    /// The most particles at once; a new one replaces the oldest. Changing it removes them all.
    int capacity = 1000;
    bool visible = true;
    std::optional<int> feet;  ///< As `Actor::feet`. It sorts all the particles as one.
    Space space = Space::world;
    Parallax parallax;
    std::uint32_t groups = 1;  ///< See `Camera::sees`.
    std::string name;          ///< Shown in reports.

    friend bool operator==(const Emitter&, const Emitter&) = default;
};

using EmitterId = Id<Emitter>;

}  // namespace rastile
