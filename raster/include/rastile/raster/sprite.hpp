#pragma once
#include <rastile/raster/flip.hpp>
#include <rastile/raster/image.hpp>

#include <memory>

namespace rastile {

namespace detail {
struct Block;
}  // namespace detail

/// A drawable rectangle of a shared image. It is a cheap, immutable handle that keeps the image
/// alive and can be shared between threads. The first draw caches data that all copies share, so
/// create a sprite once and copy it, and do not modify the image afterwards.
class Sprite {
public:
    /// An empty sprite, which draws nothing.
    Sprite() = default;
    /// The whole image. Throws `bad-argument` if it is null.
    explicit Sprite(const std::shared_ptr<const Image>& image);
    /// The whole image, which the sprite then owns.
    explicit Sprite(Image image);
    /// Part of an image. Throws `bad-argument` if `source` extends outside it.
    Sprite(std::shared_ptr<const Image> image, Rect source);

    [[nodiscard]] bool empty() const noexcept { return data_ == nullptr; }
    [[nodiscard]] Size size() const noexcept { return source().size(); }
    /// The sprite's rectangle within `image`.
    [[nodiscard]] Rect source() const noexcept;
    /// Null if the sprite is empty.
    [[nodiscard]] std::shared_ptr<const Image> image() const noexcept;
    /// The sprite's pixels. Valid as long as the image exists.
    [[nodiscard]] ConstImageView view() const noexcept;

    /// Equal if they show the same rectangle of the same image object.
    friend bool operator==(const Sprite& a, const Sprite& b) noexcept;

private:
    friend const detail::Block& prepared(const Sprite& sprite, Flip flip);

    struct Data;
    std::shared_ptr<Data> data_;
};

}  // namespace rastile
