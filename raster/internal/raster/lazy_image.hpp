#pragma once
#include <rastile/raster/image_file.hpp>
#include <rastile/raster/sprite.hpp>

#include <atomic>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace rastile {

/// An image whose size is known, and which is decoded only when its pixels are wanted. It holds
/// the file's bytes, so it needs no source of files later. Only a PNG waits: other formats are
/// decoded at once. Safe to share between threads.
class detail::LazyImage {
public:
    /// What is known of one file, which outlasts any one `LazyImage` of it.
    struct Memory;

    /// `stamp` is the file's, if there is one. Throws as `decode_image` does.
    LazyImage(std::string bytes, const ImageOptions& options, std::string stamp = {},
              std::shared_ptr<Memory> memory = nullptr);
    explicit LazyImage(std::shared_ptr<const Image> image, std::string stamp = {});

    /// Throws as `ImageCache::load` does, but for damage to the pixels.
    [[nodiscard]] static std::shared_ptr<const LazyImage> open(ImageCache& cache,
                                                               const std::filesystem::path& file,
                                                               const ImageOptions& options);

    [[nodiscard]] Size size() const noexcept { return size_; }
    /// Whether it has held all its pixels from the start.
    [[nodiscard]] bool is_decoded() const noexcept { return decoded_ != nullptr; }
    /// The same for every image of one file. Empty if it has no file.
    [[nodiscard]] const std::string& stamp() const noexcept { return stamp_; }

    // These throw as `decode_image` does.

    /// The same image for as long as anyone holds it.
    [[nodiscard]] std::shared_ptr<const Image> whole() const;
    /// A sprite for each of `areas`, which must be within the image. Where they are a small share
    /// of it, each is an image of its own, and the rest is never unpacked into pixels.
    [[nodiscard]] std::vector<Sprite> parts(std::span<const Rect> areas) const;
    /// Looks for damage, and keeps no pixels. A sound image is searched only once.
    void check() const;

private:
    std::string bytes_;
    std::shared_ptr<const Image> decoded_;  ///< Set if `bytes_` is not.
    Size size_;
    std::optional<Color> color_key_;
    Limits limits_;
    std::string stamp_;
    std::shared_ptr<Memory> memory_;
    mutable std::atomic<bool> is_sound_ = false;
};
using detail::LazyImage;

}  // namespace rastile
