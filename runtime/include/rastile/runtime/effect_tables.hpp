#pragma once
#include <rastile/runtime/effects.hpp>

#include <span>

// Helpers that fill the tables of `Effects`. They give the same values on every machine.

namespace rastile {

/// Linear interpolation between two colours. `amount` is from 0 to 1.
[[nodiscard]] Color mixed(Color from, Color to, double amount) noexcept;
/// Interpolates each colour of two palettes. Throws `bad-effect` if their lengths differ.
[[nodiscard]] Palette mixed(const Palette& from, const Palette& to, double amount);

/// A sine wave.
struct Wave {
    double amplitude = 4;  ///< In pixels.
    double period = 32;    ///< In rows or columns.
    double phase = 0;      ///< In rows or columns. Increase it to make the wave travel.

    /// amplitude × sin(360° × (index + phase) / period), rounded to nearest.
    [[nodiscard]] int at(int index) const noexcept;
};

struct GradientStop {
    int row = 0;
    Color color;
};

/// A vertical gradient: a colour for each of `rows`, interpolated between stops that are sorted
/// from top to bottom. With no stops, every row is transparent.
[[nodiscard]] std::vector<Color> gradient(std::span<const GradientStop> stops, int rows);

/// A "mode 7" floor: a flat map in perspective, seen by a camera above it.
struct PerspectiveFloor {
    Size frame;          ///< In pixels.
    Vec2 eye;            ///< The point of the map that the camera is above.
    double heading = 0;  ///< Degrees clockwise from the map's up.
    double height = 32;  ///< In the map's pixels.
    int horizon = 0;     ///< The first row of the frame that shows floor.
    /// In frame pixels. What is this far ahead is drawn at scale 1; less gives a wider view.
    double focal_length = 160;

    struct Spot {
        Vec2 position;        ///< In the frame.
        double scale = 1;     ///< Frame pixels for each of the map's.
        double distance = 0;  ///< Map pixels ahead of the eye. Its negative makes a good z.
    };

    /// Fills `walks` with the floor's `Effects::line_walks`, reusing its memory.
    void fill(std::vector<LineWalk>& walks) const;
    /// Projects a point of the map to the screen, for placing a screen-space actor on it. Empty if
    /// the point is less than a pixel ahead of the camera.
    [[nodiscard]] std::optional<Spot> project(Vec2 point) const noexcept;
};

}  // namespace rastile
