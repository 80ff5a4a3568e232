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

/// A named range of frames, like a tag in Aseprite.
struct AnimationTag {
    std::string name;
    int from = 0;  ///< The first frame, counted from 0.
    int to = 0;    ///< The last frame, inclusive.
    PlayDirection direction = PlayDirection::forward;
    /// How many times it plays before stopping on its last frame; 0 loops forever. Each direction
    /// of a ping-pong counts as one play.
    int repeat = 0;
};

/// A keyframe of a slice. It applies from `frame` until the next key.
struct SliceKey {
    int frame = 0;
    Rect bounds;                 ///< In pixels from the frame's top-left.
    std::optional<Rect> center;  ///< The centre of a nine-slice panel, relative to `bounds`.
    std::optional<Point> pivot;  ///< Relative to `bounds`.
};

/// An Aseprite slice: a named rectangle drawn over the frames, such as a hit box.
struct Slice {
    std::string name;
    std::vector<SliceKey> keys;

    /// The key that applies at `frame`, or null before the first key.
    [[nodiscard]] const SliceKey* at(int frame) const noexcept;
};

/// A character's frames and named animations. Copies share the images.
class SpriteSheet {
public:
    using ByName = std::map<std::string, std::shared_ptr<const Animation>, std::less<>>;

    /// `pivot` is in pixels from a frame's top-left. Throws `bad-animation` if there are no frames
    /// or a tag refers to a missing one, and `limit-exceeded` if the tags expand to millions of
    /// frames.
    explicit SpriteSheet(Animation frames, const std::vector<AnimationTag>& tags = {},
                         std::vector<Slice> slices = {}, Point pivot = {});

    /// The named animation, for `Actor::animation`. If two tags share a name, the first wins.
    /// Throws `unknown-animation`.
    [[nodiscard]] const std::shared_ptr<const Animation>& animation(std::string_view name) const;
    [[nodiscard]] bool has_animation(std::string_view name) const noexcept;
    [[nodiscard]] const ByName& animations() const noexcept { return animations_; }
    /// All frames in order. Use this as the animation of a sheet without tags.
    [[nodiscard]] const std::shared_ptr<const Animation>& frames() const noexcept {
        return frames_;
    }

    /// The size of the first frame. In a sheet loaded from a file, all frames have this size.
    [[nodiscard]] Size size() const noexcept { return frames_->front().sprite.size(); }
    /// The `Actor::pivot` for an actor with this flip. It is a pixel's corner, not its centre.
    [[nodiscard]] Vec2 pivot(Flip flip = Flip::none) const noexcept;
    /// The first slice with this name, or null. Valid as long as the sheet exists.
    [[nodiscard]] const Slice* find_slice(std::string_view name) const noexcept;

private:
    std::shared_ptr<const Animation> frames_;
    ByName animations_;
    std::vector<Slice> slices_;
    Point pivot_;
};

/// Loads an `.aseprite` file, or a JSON sprite sheet exported by Aseprite.
///
/// Trimmed frames are restored to full size. The pivot comes from the first slice that has one; if
/// it moves between frames, they are padded so that one pivot fits all. Throws the same errors as
/// `load_image`, `wrong-kind` for a plain image, `bad-animation`, or a JSON error with its line.
[[nodiscard]] SpriteSheet load_sprite_sheet(const std::filesystem::path& file,
                                            const ImageOptions& options = {});

/// The layout of a sprite sheet that is a plain grid. Frames are numbered from 0, row by row.
struct FrameGrid {
    Size frame;             ///< The size of a frame, in pixels.
    int margin = 0;         ///< Pixels before the first column and the first row.
    int spacing = 0;        ///< Pixels between frames.
    int duration_ms = 100;  ///< The duration of each frame.
    Point pivot;            ///< From a frame's top-left.
    std::vector<AnimationTag> tags;
};

/// Cuts an image into frames. Throws `bad-argument` if no frame fits, and `bad-animation` as
/// `SpriteSheet` does.
[[nodiscard]] SpriteSheet cut_sprite_sheet(const std::shared_ptr<const Image>& image,
                                           const FrameGrid& grid);
/// The same, from an image file.
[[nodiscard]] SpriteSheet load_sprite_sheet(const std::filesystem::path& file,
                                            const FrameGrid& grid,
                                            const ImageOptions& options = {});

}  // namespace rastile
