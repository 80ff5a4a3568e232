#pragma once
#include <rastile/raster/sprite.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

namespace rastile {

/// Colours by index; at most 256.
using Palette = std::vector<Color>;

/// Colour cycling: rotates a range of a palette as the scene's clock runs.
struct PaletteCycle {
    int first = 0;      ///< The range's first index.
    int count = 0;      ///< At least 1.
    int step_ms = 100;  ///< Each colour moves one index up in this time; down, if it is negative.

    friend bool operator==(const PaletteCycle&, const PaletteCycle&) = default;
};

/// A displacement map, for heat haze or water. Each pixel takes the colour from (red − 128) / 128 ×
/// `strength.x` pixels to its right, and likewise by green below it. The offset is rounded to
/// nearest, and clamped to the viewport.
struct Displacement {
    Sprite map;            ///< Opaque. It repeats across the frame.
    Point strength{4, 4};  ///< In pixels, from -32 to 32.
    Point offset;          ///< The map's pixel at the frame's top-left.

    friend bool operator==(const Displacement&, const Displacement&) = default;
};

/// Clips drawing to a rectangle of the frame, or to the ellipse that fits in it.
struct ClipWindow {
    Rect box;  ///< In frame pixels. At most 32768 on a side.
    bool round = false;
    bool inverted = false;  ///< Show only what is outside.

    friend bool operator==(const ClipWindow&, const ClipWindow&) = default;
};

/// An alpha mask: pixels are multiplied by the picture's alpha, which is 0 outside the picture.
struct Mask {
    Sprite picture;
    Point position;  ///< The picture's top-left corner, in the frame.
    bool inverted = false;

    friend bool operator==(const Mask&, const Mask&) = default;
};

/// Ordered 4 × 4 dithering: every pixel becomes a colour of the palette, or transparent.
struct Dither {
    Palette palette;
    int spread = 48;  ///< How far the pattern moves a channel, from end to end; 0 to 255.

    friend bool operator==(const Dither&, const Dither&) = default;
};

/// A 2D affine transform. It maps p to `x_axis` × p.x + `y_axis` × p.y + `offset`.
struct Matrix {
    Vec2 x_axis{1, 0};
    Vec2 y_axis{0, 1};
    Vec2 offset;

    /// A transform that scales and then rotates clockwise about `pivot`.
    [[nodiscard]] static Matrix about(Vec2 pivot, double degrees, Vec2 scale = {1, 1}) noexcept;

    friend bool operator==(const Matrix&, const Matrix&) = default;
};

/// How one scanline samples a map: the row's pixel x shows the map's point `start` + x × `step`.
struct LineWalk {
    Vec2 start;
    Vec2 step{1, 0};
    bool shown = true;

    friend bool operator==(const LineWalk&, const LineWalk&) = default;
};

/// What is sampled outside a map's bounds: nothing, the nearest edge, or the map repeated.
enum class Edges : std::uint8_t { clear, clamp, wrap };

/// Raster effects for a layer, an actor or a camera, listed in the order in which they apply. All
/// are off by default. Change them freely: each frame repaints only what differs.
///
/// A `line_` table is either empty, or has one entry for each scanline of the frame. Drawing throws
/// `bad-effect` on an invalid value, or on an effect that its owner cannot have.
struct Effects {
    // Palette swaps, for a layer's or an actor's indexed images. Transparent indices stay so.
    Palette palette;  ///< If empty, each image's own.
    std::vector<PaletteCycle> cycles;
    std::vector<Palette> other_palettes;     ///< At most 63.
    std::vector<std::uint8_t> line_palette;  ///< 0 for `palette`, and n for the nth of the others.

    /// For an actor: an outline one pixel wide, added before scaling.
    Color outline = transparent;

    // For a layer: the ids of tiles to draw at `front_z` instead of the layer's z.
    std::vector<std::uint32_t> front_tiles;
    double front_z = 0;

    // For a layer: rotation, scaling and perspective. With any of these three the layer is sampled
    // pixel by pixel. It must be orthogonal, with no tile that overhangs its cell.
    std::optional<Matrix> matrix;      ///< Applied to the map's pixels, before its position.
    std::vector<LineWalk> line_walks;  ///< Replaces the matrix, position and camera.
    Edges edges = Edges::clear;

    // For a layer or an actor.
    std::vector<Point> line_scroll;  ///< For each scanline, a shift right and down, in pixels.
    std::vector<std::uint8_t> line_opacity;
    std::vector<int> column_scroll;  ///< For each column of the frame, a shift down, in pixels.
    int column_width = 8;            ///< In pixels.

    /// For a camera: each scanline's background colour, in place of the scene's.
    std::vector<Color> line_background;

    // For all three. A camera's apply to its whole viewport, screen-space content included.
    std::optional<Displacement> displacement;
    int mosaic = 1;  ///< Pixelation: squares of this size, up to 256, show their middle pixel.
    /// A colour overlay, for a fade, a flash or a silhouette. Its alpha is its strength; each pixel
    /// keeps its own alpha.
    Color wash = transparent;
    std::optional<Dither> dither;
    std::optional<Mask> mask;
    std::optional<ClipWindow> window;
    Color backdrop = black;  ///< What a camera shows where its mask or window hides the scene.

    friend bool operator==(const Effects&, const Effects&) = default;
};

/// An `Effects` value that is allocated on first use, and until then is the size of a pointer:
/// `scene.edit(hero).effects->wash = white`.
class OptionalEffects {
public:
    OptionalEffects() = default;
    OptionalEffects(Effects effects);  // NOLINT(google-explicit-constructor)
    OptionalEffects(const OptionalEffects& other);
    OptionalEffects(OptionalEffects&& other) noexcept;
    OptionalEffects& operator=(OptionalEffects other) noexcept;
    ~OptionalEffects();

    /// False if they have never been set or changed.
    explicit operator bool() const noexcept { return effects_ != nullptr; }
    /// If they were never set, these return effects that are all off.
    [[nodiscard]] const Effects& operator*() const noexcept;
    [[nodiscard]] const Effects* operator->() const noexcept { return &**this; }
    /// These allocate on first use.
    [[nodiscard]] Effects& operator*();
    [[nodiscard]] Effects* operator->() { return &**this; }

    friend bool operator==(const OptionalEffects& a, const OptionalEffects& b);

private:
    std::unique_ptr<Effects> effects_;
};

}  // namespace rastile
