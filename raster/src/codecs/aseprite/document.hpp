#pragma once
#include <rastile/core/limits.hpp>
#include <rastile/raster/image.hpp>
#include <rastile/raster/sprite_sheet.hpp>

#include <map>
#include <string_view>
#include <vector>

/// Aseprite's own file format, `.aseprite` or `.ase`.
namespace rastile::aseprite {

inline constexpr std::string_view format_name = "Aseprite";

/// The value is the number of bytes in a pixel.
enum class ColorMode : std::uint8_t { indexed = 1, grey = 2, rgba = 4 };

/// In the file's numbering.
enum class Blend : std::uint8_t {
    normal,
    multiply,
    screen,
    overlay,
    darken,
    lighten,
    color_dodge,
    color_burn,
    hard_light,
    soft_light,
    difference,
    exclusion,
    hue,
    saturation,
    color,
    luminosity,
    addition,
    subtract,
    divide,
};

/// Whether it works on a colour as a whole, and not channel by channel.
[[nodiscard]] constexpr bool mixes_channels(Blend blend) {
    return blend >= Blend::hue && blend <= Blend::luminosity;
}

struct Layer {
    int parent = -1;    ///< The group that holds it.
    bool shown = true;  ///< False in a hidden group too, and for a reference layer.
    bool group = false;
    bool background = false;
    Blend blend = Blend::normal;
    std::uint8_t opacity = 255;
    std::uint32_t tileset = 0;
    int order = 0;  ///< Its place among the layers that a cel's z-index counts.
};

/// Which bits of a tilemap's cell say what.
struct TileBits {
    int bytes = 0;  ///< Of one cell. 0 in a cel of pixels.
    std::uint32_t index = 0;
    std::uint32_t flip_x = 0;
    std::uint32_t flip_y = 0;
    std::uint32_t flip_diagonal = 0;
};

/// What one layer shows in one frame.
struct Cel {
    Point position;
    Size size;  ///< In pixels, or in tiles.
    std::uint8_t opacity = 255;
    int z_shift = 0;  ///< Layers to move it up by.
    bool packed = false;
    TileBits tiles;
    std::string_view data;
};

struct Tiles {
    Size tile;
    std::int64_t count = 0;
    std::string_view data;  ///< Packed; one tile under another. Empty if they are in another file.
};

struct Frame {
    int duration_ms = 0;
    std::vector<Color> palette;
    std::map<int, Cel> cels;  ///< By layer.
};

/// A parsed file. Its pixels are still packed, in the file's bytes, which must outlive it.
struct Document {
    Size size;
    ColorMode mode = ColorMode::rgba;
    std::uint8_t clear_index = 0;
    bool blends_groups = false;  ///< A group is flattened first, and has its own blend and opacity.
    std::vector<Layer> layers;   ///< From the back; a group comes before its layers.
    std::map<std::uint32_t, Tiles> tilesets;
    std::vector<Frame> frames;  ///< At least one.
    std::vector<AnimationTag> tags;
    std::vector<Slice> slices;
};

[[nodiscard]] bool has_signature(std::string_view bytes) noexcept;

/// Throws `bad-image` or `limit-exceeded`.
[[nodiscard]] Document parse(std::string_view bytes, const Limits& limits);

/// The first `count` frames, each with its visible layers merged. An indexed file keeps its
/// indices unless that takes blending. Throws as `parse` does.
[[nodiscard]] std::vector<Image> flatten(const Document& document, std::size_t count,
                                         const Limits& limits);

}  // namespace rastile::aseprite
