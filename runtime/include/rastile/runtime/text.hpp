#pragma once
#include <rastile/raster/text_layout.hpp>
#include <rastile/runtime/camera.hpp>

#include <optional>
#include <string>
#include <vector>

namespace rastile {

struct Shadow {
    Point offset{1, 1};  ///< In pixels. It does not rotate with the text.
    Color color = black;

    friend bool operator==(const Shadow&, const Shadow&) = default;
};

/// A part of a text that has its own colour. It is counted in bytes, as `std::string::find` counts.
struct ColorSpan {
    std::size_t start = 0;
    std::size_t length = 0;
    Color color = white;

    friend bool operator==(const ColorSpan&, const ColorSpan&) = default;
};

/// A text label in a scene. Its layout is cached until `value` or `style` changes.
struct Text {
    std::string value;  ///< UTF-8.
    Vec2 position;      ///< The top-left of its box, in pixels of its `space`, rounded down.
    double z = 0;       ///< Higher is in front.
    Color color = white;
    TextStyle style;
    std::uint8_t opacity = 255;
    Flip flip = Flip::none;  ///< Within its box.
    double rotation = 0;     ///< Degrees clockwise about `position`.
    std::optional<Shadow> shadow;
    bool visible = true;
    Space space = Space::screen;
    Parallax parallax;
    std::uint32_t groups = 1;      ///< See `Camera::sees`.
    std::string name;              ///< Shown in reports.
    std::vector<ColorSpan> spans;  ///< They replace `color`. Where they overlap, the last one wins.

    friend bool operator==(const Text&, const Text&) = default;
};

using TextId = Id<Text>;

}  // namespace rastile
