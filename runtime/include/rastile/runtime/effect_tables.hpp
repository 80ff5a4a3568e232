#pragma once
#include <rastile/runtime/effects.hpp>

#include <span>

// Ways to fill the tables of `Effects`. They give the same values on every machine.

namespace rastile {

/// `from`, moved toward `to` by `amount`, from 0 to 1.
[[nodiscard]] Color mixed(Color from, Color to, double amount) noexcept;
/// The same for each index. Throws `bad-effect` if the two differ in length.
[[nodiscard]] Palette mixed(const Palette& from, const Palette& to, double amount);

/// A sine wave.
struct Wave {
    double amplitude = 4;  ///< In pixels.
    double period = 32;    ///< In rows or columns.
    double phase = 0;      ///< In the same; add to it to make the wave travel.

    /// amplitude × sin(360° × (index + phase) / period), rounded to nearest.
    [[nodiscard]] int at(int index) const noexcept;
};

struct GradientStop {
    int row = 0;
    Color color;
};

/// A colour for each of `rows`, mixed between stops that go from top to bottom. With no stop, all
/// are clear.
[[nodiscard]] std::vector<Color> gradient(std::span<const GradientStop> stops, int rows);

/// A camera above a flat map, looking along it: "mode 7".
struct PerspectiveFloor {
    Size frame;          ///< In pixels.
    Vec2 eye;            ///< The point of the map that the camera is above.
    double heading = 0;  ///< Degrees clockwise from the map's up.
    double height = 32;  ///< In the map's pixels.
    int horizon = 0;     ///< The first row of the frame that shows floor.
    /// In frame pixels. What is this far ahead has its natural size; less gives a wider view.
    double focal_length = 160;

    struct Spot {
        Vec2 position;        ///< In the frame.
        double scale = 1;     ///< Frame pixels for each of the map's.
        double distance = 0;  ///< Map pixels ahead of the eye. Its negative makes a good z.
    };

    /// Makes `walks` the floor's `Effects::line_walks`, reusing its memory.
    void fill(std::vector<LineWalk>& walks) const;
    /// Where a point of the map shows, for an actor in screen space to stand on. Nothing if it is
    /// less than a pixel ahead.
    [[nodiscard]] std::optional<Spot> project(Vec2 point) const noexcept;
};

}  // namespace rastile
