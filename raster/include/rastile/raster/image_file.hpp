#pragma once
#include <rastile/core/diagnostic.hpp>
#include <rastile/core/limits.hpp>
#include <rastile/raster/image.hpp>

#include <filesystem>
#include <functional>
#include <optional>
#include <string_view>

namespace rastile {

class FileSource;

namespace detail {
class LazyImage;
}  // namespace detail

struct ImageOptions {
    std::optional<Color> color_key;  ///< Pixels of this colour become transparent.
    Limits limits;
    Diagnostics* warnings = nullptr;    ///< If set, a sprite sheet's warnings are appended to it.
    const FileSource* files = nullptr;  ///< For rastile's own tools. Null reads from the disk.
};

/// Reads a PNG, JPEG, WebP, GIF, BMP, TGA or Aseprite image. Content decides which, not the
/// extension. Of several frames, it gives the first. Throws `missing-file`, `unreadable-file`,
/// `bad-image`, `lfs-pointer` or `limit-exceeded`.
[[nodiscard]] Image load_image(const std::filesystem::path& file, const ImageOptions& options = {});

/// The same from memory. Errors name no file.
[[nodiscard]] Image decode_image(std::string_view bytes, const ImageOptions& options = {});

/// A cache of decoded images: it loads each file once for as long as anyone holds its image.
/// Safe to share between threads.
class ImageCache {
public:
    /// By default an image is freed as soon as its last user goes. A batch job can have the most
    /// recently used ones kept, up to `keep_bytes`.
    explicit ImageCache(std::size_t keep_bytes = 0);
    ImageCache(const ImageCache&) = delete;
    ImageCache& operator=(const ImageCache&) = delete;
    ~ImageCache();

    /// Throws as `load_image` does. A file that has changed on disk is read again.
    [[nodiscard]] std::shared_ptr<const Image> load(const std::filesystem::path& file,
                                                    const ImageOptions& options = {});

private:
    friend class detail::LazyImage;

    struct State;
    std::shared_ptr<State> state_;
};

enum class Compression : std::uint8_t { fast, small };

/// Neither changes a pixel, and the thread count does not change a byte.
struct PngOptions {
    Compression compression = Compression::fast;
    int threads = 0;  ///< 0 uses every core.
};

/// Writes the file whole, or leaves what was there. Throws `unwritable-file`, or `bad-argument` if
/// the image is empty.
void save_png(const std::filesystem::path& file, ConstImageView image,
              const PngOptions& options = {});

/// Gives the rows from `top` of a picture that need not exist whole: at least one, and at most
/// `wanted`. The view stays valid until the next call. Calls go from top to bottom, on the
/// caller's thread. They may start over at row 0, and must then give the same pixels.
using RowSource = std::function<ConstImageView(int top, int wanted)>;

/// Takes the next bytes of a file.
using ByteSink = std::function<void(std::string_view)>;

/// Encodes a PNG in memory that follows the width, not the area. Throws `bad-argument` if `size` is
/// empty or `rows` gives the wrong size, and passes on what `rows` and `sink` throw.
void stream_png(Size size, const RowSource& rows, const ByteSink& sink,
                const PngOptions& options = {});

}  // namespace rastile
