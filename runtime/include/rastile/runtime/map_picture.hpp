#pragma once
#include <rastile/raster/image_file.hpp>
#include <rastile/runtime/map_placement.hpp>
#include <rastile/runtime/renderer.hpp>
#include <rastile/tilemap/collision_rules.hpp>

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>

namespace rastile {

/// Where a scaled picture mixes pixels. Elsewhere each takes the one under its centre.
enum class Smoothing : std::uint8_t {
    never,
    shrinking,  ///< A pixel is the average of all that it covers.
    always,     ///< The same when enlarging too, which softens only edges that fall within a pixel.
};

struct PictureOptions {
    /// Has no effect on a scene file. Left as it is, it shows no texts, which a `MapContent` of
    /// your own does unless it says otherwise.
    MapContent content{.texts = false};
    std::optional<Color> background;  ///< By default clear, or a scene file's own.
    /// A part of the whole picture, in its pixels before scaling. It is clipped to the picture.
    std::optional<Rect> region;
    /// If set, a `CollisionOverlay` is drawn, by these rules; a scene file keeps its own.
    std::optional<CollisionRules> collision;

    double scale = 1;   ///< Above 0.
    int tile_size = 0;  ///< If set, overrides `scale`: each side of a cell, in pixels.
    int fit_size = 0;   ///< If set, overrides both: the picture shrinks to fit this square.
    Smoothing smoothing = Smoothing::shrinking;

    std::int64_t time_ms = 0;     ///< A map's animation clock at frame 0.
    int frame_duration_ms = 100;  ///< From one frame of a map to the next.

    LoadOptions load;  ///< Its `Limits::output_pixels` bounds the picture, scaled and unscaled.
    RenderOptions render;
};

namespace detail {
class PictureSource;
}  // namespace detail

/// A whole map or world, framed as tmxrasterizer frames it and without parallax; or a frame of a
/// scene file. It is drawn on demand, so only `image` takes memory that follows its area.
class MapPicture {
public:
    /// Hears of each frame of a scene file that is drawn.
    using FrameListener = std::function<void(const FrameStats&)>;

    /// Reads a map, a world, an LDtk project or a scene file. Throws as their loaders do, and
    /// `empty-picture`, `bad-region`, `bad-argument` or `limit-exceeded`.
    explicit MapPicture(const std::filesystem::path& file, const PictureOptions& options = {});
    explicit MapPicture(World world, const PictureOptions& options = {});
    MapPicture(MapPicture&& other) noexcept;
    MapPicture& operator=(MapPicture&& other) noexcept;
    ~MapPicture();

    /// In pixels, after scaling.
    [[nodiscard]] Size size() const noexcept;
    /// The world pixels that it shows; of a scene file, the frame's.
    [[nodiscard]] Rect area() const noexcept;
    /// How many frames a scene file has. 0 for maps, which have no last frame.
    [[nodiscard]] int frames() const noexcept;
    /// The files that it was made from, besides the one that was named.
    [[nodiscard]] std::span<const std::filesystem::path> dependencies() const noexcept;

    /// Goes to a frame; without this call, frame 0 is shown. A scene file is played up to it, and
    /// throws `no-such-frame` past its end or before the frame that it has reached.
    void seek(int frame, const FrameListener& played = {});

    /// A `RowSource`: at least one row from `top`, and at most `wanted`. They are valid until the
    /// next call. Throws `bad-argument` if the picture has no such row.
    [[nodiscard]] ConstImageView rows(int top, int wanted);
    /// All of it, at 4 bytes a pixel.
    [[nodiscard]] Image image();

private:
    friend class detail::PictureSource;

    explicit MapPicture(std::unique_ptr<detail::PictureSource> source);

    std::unique_ptr<detail::PictureSource> source_;
    Image scaled_;
};

}  // namespace rastile
