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

/// When scaling averages pixels. Otherwise it uses nearest-neighbour sampling.
enum class Smoothing : std::uint8_t {
    never,
    shrinking,  ///< When scaling down: each pixel is the average of those that it covers.
    always,     ///< When scaling up too. That softens only edges that fall inside a pixel.
};

struct PictureOptions {
    /// Which parts of a map to draw; ignored for a scene file. Text objects are off here by
    /// default, though they are on in a default `MapContent`.
    MapContent content{.texts = false};
    std::optional<Color> background;  ///< By default transparent, or a scene file's own.
    /// A rectangle to crop to, in pixels before scaling. It is clipped to the picture.
    std::optional<Rect> region;
    /// If set, collision shapes are drawn, using these rules. A scene file uses its own rules.
    std::optional<CollisionRules> collision;

    double scale = 1;   ///< Above 0.
    int tile_size = 0;  ///< If set, overrides `scale`: a cell's width and height, in pixels.
    int fit_size = 0;   ///< If set, overrides both: the picture shrinks to fit this square.
    Smoothing smoothing = Smoothing::shrinking;

    std::int64_t time_ms = 0;     ///< A map's animation clock at frame 0.
    int frame_duration_ms = 100;  ///< The time between two frames of an animated map.

    LoadOptions load;  ///< Its `Limits::output_pixels` bounds the picture, scaled and unscaled.
    RenderOptions render;
};

namespace detail {
class PictureSource;
}  // namespace detail

/// An image of a whole map or world, framed as tmxrasterizer frames it and without parallax; or of
/// one frame of a scene file. Rows are drawn on demand, so only `image` needs memory for all of it.
class MapPicture {
public:
    /// Called with the counters of each frame of a scene file that is drawn.
    using FrameListener = std::function<void(const FrameStats&)>;

    /// Reads a map, a world, an LDtk project or a scene file. Throws as their loaders do, and
    /// `empty-picture`, `bad-region`, `bad-argument` or `limit-exceeded`.
    explicit MapPicture(const std::filesystem::path& file, const PictureOptions& options = {});
    explicit MapPicture(World world, const PictureOptions& options = {});
    MapPicture(MapPicture&& other) noexcept;
    MapPicture& operator=(MapPicture&& other) noexcept;
    ~MapPicture();

    /// The image's size in pixels, after scaling.
    [[nodiscard]] Size size() const noexcept;
    /// The area of the world that it shows; for a scene file, the area of the frame.
    [[nodiscard]] Rect area() const noexcept;
    /// How many frames a scene file has. 0 for maps, which have no last frame.
    [[nodiscard]] int frames() const noexcept;
    /// The other files that were read to make it.
    [[nodiscard]] std::span<const std::filesystem::path> dependencies() const noexcept;

    /// Selects the frame to show, which is 0 at first. A scene file is played up to it, and throws
    /// `no-such-frame` for a frame past its end or before the current one.
    void seek(int frame, const FrameListener& played = {});

    /// Draws rows from `top`: at least one, and at most `wanted`, as a `RowSource` does. They are
    /// valid until the next call. Throws `bad-argument` if there is no such row.
    [[nodiscard]] ConstImageView rows(int top, int wanted);
    /// Draws the whole image, which takes 4 bytes a pixel.
    [[nodiscard]] Image image();

private:
    friend class detail::PictureSource;

    explicit MapPicture(std::unique_ptr<detail::PictureSource> source);

    std::unique_ptr<detail::PictureSource> source_;
    Image scaled_;
};

}  // namespace rastile
