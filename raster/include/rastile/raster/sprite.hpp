#pragma once
#include <rastile/raster/flip.hpp>
#include <rastile/raster/image.hpp>

#include <memory>

namespace rastile {

namespace detail {
struct Block;
}  // namespace detail

/// A rectangle of a shared image, ready to draw. It is a cheap, immutable handle that keeps the
/// image alive and is safe to share between threads. Copies share the form that is prepared on
/// the first draw, so make a sprite once and copy it, and do not change the image afterwards.
class Sprite {
public:
    /// Draws nothing.
    Sprite() = default;
    /// The whole image. Throws `bad-argument` if it is null.
    explicit Sprite(const std::shared_ptr<const Image>& image);
    /// Takes over an image, and shows all of it.
    explicit Sprite(Image image);
    /// Throws `bad-argument` if `source` reaches outside the image.
    Sprite(std::shared_ptr<const Image> image, Rect source);

    [[nodiscard]] bool empty() const noexcept { return data_ == nullptr; }
    [[nodiscard]] Size size() const noexcept { return source().size(); }
    /// Within `image`.
    [[nodiscard]] Rect source() const noexcept;
    /// Null if the sprite is empty.
    [[nodiscard]] std::shared_ptr<const Image> image() const noexcept;
    /// Valid for as long as the image.
    [[nodiscard]] ConstImageView view() const noexcept;

    /// Equal if they show the same rectangle of the same image object.
    friend bool operator==(const Sprite& a, const Sprite& b) noexcept;

private:
    friend const detail::Block& prepared(const Sprite& sprite, Flip flip);

    struct Data;
    std::shared_ptr<Data> data_;
};

}  // namespace rastile
