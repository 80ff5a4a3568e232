#pragma once
#include <rastile/raster/animation.hpp>
#include <rastile/raster/image_file.hpp>

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace rastile {

enum class PlayDirection : std::uint8_t { forward, reverse, ping_pong, ping_pong_reverse };

/// A named run of frames.
struct AnimationTag {
    std::string name;
    int from = 0;  ///< Counted from 0.
    int to = 0;    ///< The last frame of the run.
    PlayDirection direction = PlayDirection::forward;
    /// 0 loops. Otherwise it plays this many passes and stays on its last frame; each way of a
    /// ping-pong is a pass.
    int repeat = 0;
};

/// A slice's shape, from one frame until the next key.
struct SliceKey {
    int frame = 0;
    Rect bounds;                 ///< In pixels from the frame's top-left.
    std::optional<Rect> center;  ///< Of a nine-slice panel, relative to `bounds`.
    std::optional<Point> pivot;  ///< Relative to `bounds`.
};

/// A named rectangle that an artist drew over the frames, such as a hit box.
struct Slice {
    std::string name;
    std::vector<SliceKey> keys;

    /// Null before the first key.
    [[nodiscard]] const SliceKey* at(int frame) const noexcept;
};

/// A character's frames, with its animations by name. Copies share the pictures.
class SpriteSheet {
public:
    using ByName = std::map<std::string, std::shared_ptr<const Animation>, std::less<>>;

    /// `pivot` is in pixels from a frame's top-left. Throws `bad-animation` if there are no frames
    /// or a tag names one that is not there, and `limit-exceeded` if the tags play millions.
    explicit SpriteSheet(Animation frames, const std::vector<AnimationTag>& tags = {},
                         std::vector<Slice> slices = {}, Point pivot = {});

    /// For `Actor::animation`. Of two tags with one name, the first. Throws `unknown-animation`.
    [[nodiscard]] const std::shared_ptr<const Animation>& animation(std::string_view name) const;
    [[nodiscard]] bool has_animation(std::string_view name) const noexcept;
    [[nodiscard]] const ByName& animations() const noexcept { return animations_; }
    /// Every frame in order, which is the one animation of a sheet without tags.
    [[nodiscard]] const std::shared_ptr<const Animation>& frames() const noexcept {
        return frames_;
    }

    /// The size of the first frame. In a loaded sheet, that of every frame.
    [[nodiscard]] Size size() const noexcept { return frames_->front().sprite.size(); }
    /// For the `Actor::pivot` of an actor with that flip. It is a corner between pixels.
    [[nodiscard]] Vec2 pivot(Flip flip = Flip::none) const noexcept;
    /// The first of that name, or null. Valid for as long as the sheet.
    [[nodiscard]] const Slice* find_slice(std::string_view name) const noexcept;

private:
    std::shared_ptr<const Animation> frames_;
    ByName animations_;
    std::vector<Slice> slices_;
    Point pivot_;
};

/// Reads an `.aseprite` file, or the JSON that Aseprite exports beside a packed image.
///
/// Trimmed frames get their margins back. The pivot is that of the first slice that has one; where
/// it moves between frames, they are padded so that one pivot suits them all. Throws as
/// `load_image` does; `wrong-kind` for a plain image; `bad-animation`; and for JSON that is wrong,
/// with its line.
[[nodiscard]] SpriteSheet load_sprite_sheet(const std::filesystem::path& file,
                                            const ImageOptions& options = {});

/// How a plain image is cut into frames, which are numbered from 0, row by row.
struct FrameGrid {
    Size frame;             ///< In pixels.
    int margin = 0;         ///< Pixels before the first column and the first row.
    int spacing = 0;        ///< Pixels between frames.
    int duration_ms = 100;  ///< Of every frame.
    Point pivot;            ///< From a frame's top-left.
    std::vector<AnimationTag> tags;
};

/// Throws `bad-argument` if the grid fits no frame, and `bad-animation` as `SpriteSheet` does.
[[nodiscard]] SpriteSheet cut_sprite_sheet(const std::shared_ptr<const Image>& image,
                                           const FrameGrid& grid);
/// The same, from an image file.
[[nodiscard]] SpriteSheet load_sprite_sheet(const std::filesystem::path& file,
                                            const FrameGrid& grid,
                                            const ImageOptions& options = {});

}  // namespace rastile
