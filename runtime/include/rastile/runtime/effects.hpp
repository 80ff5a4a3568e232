#pragma once
#include <rastile/raster/sprite.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

namespace rastile {

/// Colours by index; at most 256.
using Palette = std::vector<Color>;

/// Rotates a range of a palette by the scene's clock.
struct PaletteCycle {
    int first = 0;      ///< An index.
    int count = 0;      ///< At least 1.
    int step_ms = 100;  ///< Each colour moves one index up in this time; down, if it is negative.

    friend bool operator==(const PaletteCycle&, const PaletteCycle&) = default;
};

/// Has each pixel take its colour from a place nearby: (red − 128) / 128 × `strength.x` pixels to
/// the right, and likewise by green downward, rounded to nearest. It stays within the viewport.
struct Displacement {
    Sprite map;            ///< Opaque. It repeats across the frame.
    Point strength{4, 4};  ///< In pixels, from -32 to 32.
    Point offset;          ///< The map's pixel at the frame's top-left.

    friend bool operator==(const Displacement&, const Displacement&) = default;
};

/// Shows only what is within a rectangle of the frame, or the ellipse that fits it.
struct ClipWindow {
    Rect box;  ///< In frame pixels. At most 32768 on a side.
    bool round = false;
    bool inverted = false;  ///< Show only what is outside.

    friend bool operator==(const ClipWindow&, const ClipWindow&) = default;
};

/// Multiplies by a picture's alpha, which is 0 outside it.
struct Mask {
    Sprite picture;
    Point position;  ///< Of its top-left, in the frame.
    bool inverted = false;

    friend bool operator==(const Mask&, const Mask&) = default;
};

/// Ordered 4 × 4 dithering: every pixel becomes a colour of the palette, or clear.
struct Dither {
    Palette palette;
    int spread = 48;  ///< How far the pattern moves a channel, from end to end; 0 to 255.

    friend bool operator==(const Dither&, const Dither&) = default;
};

/// Takes the point p to `x_axis` × p.x + `y_axis` × p.y + `offset`.
struct Matrix {
    Vec2 x_axis{1, 0};
    Vec2 y_axis{0, 1};
    Vec2 offset;

    /// Scales, and then turns clockwise, about a point that stays where it is.
    [[nodiscard]] static Matrix about(Vec2 pivot, double degrees, Vec2 scale = {1, 1}) noexcept;

    friend bool operator==(const Matrix&, const Matrix&) = default;
};

/// What one row of the frame shows of a map: its pixel x shows the point `start` + x × `step`.
struct LineWalk {
    Vec2 start;
    Vec2 step{1, 0};
    bool shown = true;

    friend bool operator==(const LineWalk&, const LineWalk&) = default;
};

/// What lies beyond a map's bounds.
enum class Edges : std::uint8_t { clear, clamp, wrap };

/// The effects of a layer, an actor or a camera, in the order in which they apply. Each is off by
/// default. They are plain data: a frame compares them by value, and repaints what differs.
///
/// A `line_` table is empty, or has an entry for each row of the frame. Drawing throws `bad-effect`
/// on an impossible value, or on an effect that its owner cannot have.
struct Effects {
    // Colours of a layer's or an actor's indexed images. An index that is clear stays clear.
    Palette palette;  ///< If empty, each image's own.
    std::vector<PaletteCycle> cycles;
    std::vector<Palette> other_palettes;     ///< At most 63.
    std::vector<std::uint8_t> line_palette;  ///< 0 for `palette`, and n for the nth of the others.

    /// An actor's: one pixel wide, around its picture, before it is scaled.
    Color outline = transparent;

    // A layer's tiles, by id, that are drawn at `front_z` rather than at the layer's z.
    std::vector<std::uint32_t> front_tiles;
    double front_z = 0;

    // With any of these three a layer is sampled, at a cost that follows the pixels shown. It must
    // be orthogonal, with no tile that reaches outside its cell.
    std::optional<Matrix> matrix;      ///< From the map's pixels, before its position is added.
    std::vector<LineWalk> line_walks;  ///< In place of the matrix, position and camera.
    Edges edges = Edges::clear;

    // A layer's or an actor's.
    std::vector<Point> line_scroll;  ///< Pixels that it is moved, right and down, in each row.
    std::vector<std::uint8_t> line_opacity;
    std::vector<int> column_scroll;  ///< Pixels that it is moved down, in each column of the frame.
    int column_width = 8;            ///< In pixels.

    /// A camera's, in place of the scene's background.
    std::vector<Color> line_background;

    // Anything's. A camera's apply to all in its viewport, what is fixed to the screen included.
    std::optional<Displacement> displacement;
    int mosaic = 1;  ///< Squares of the frame this wide, up to 256, each show their middle pixel.
    /// Every pixel moves toward this colour, as far as its alpha says, and keeps its own alpha:
    /// a fade, a flash, or at 255 a silhouette.
    Color wash = transparent;
    std::optional<Dither> dither;
    std::optional<Mask> mask;
    std::optional<ClipWindow> window;
    Color backdrop = black;  ///< What a camera shows where its mask or window hides the scene.

    friend bool operator==(const Effects&, const Effects&) = default;
};

/// Holds `Effects` by value, in the room of a pointer until they are first changed:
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
    /// Unless they are set, these give effects that are all off.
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
