#pragma once
#include <rastile/raster/paint.hpp>
#include <rastile/raster/sprite.hpp>

#include <cstdint>
#include <vector>

namespace rastile {

/// A picture that a game draws into while it is shown, such as a light map: see `Actor::live`.
/// It notes what each call touches, in squares of 8 pixels, and the next frame repaints only those.
/// Drawing is clipped to the picture, and allocates nothing. Share it as a `std::shared_ptr`.
class LivePicture {
public:
    /// Throws `bad-argument` as `Image` does.
    explicit LivePicture(Size size, Color color = transparent);
    LivePicture(const LivePicture&) = delete;
    LivePicture& operator=(const LivePicture&) = delete;

    [[nodiscard]] Size size() const noexcept { return size_; }
    [[nodiscard]] ConstImageView view() const noexcept {
        return {storage_.view().pixels, size_, size_.width};
    }

    /// Sets the pixels of an area to a colour, without blending.
    void clear(Rect area, Color color);
    // As in `Painter`.
    void clear(Color color) { clear(Rect::at({}, size_), color); }
    void fill(Rect area, Color color, BlendMode blend = BlendMode::normal);
    void draw(const Sprite& sprite, Point corner, Flip flip = Flip::none, const Paint& paint = {});
    /// The premultiplied pixels of the part of `area` that is in the picture, to write to. Do not
    /// keep the view; call `edit` again for later changes.
    [[nodiscard]] ImageView edit(Rect area);

private:
    friend class LiveBlock;

    static constexpr int square = 8;

    /// Notes a change within `area`, and gives the whole picture.
    ImageView touch(Rect area);

    Size size_;
    Image storage_;
    int columns_;
    std::uint64_t revision_ = 0;
    // The revision in which each square, and each row of squares, was last touched.
    std::vector<std::uint64_t> squares_;
    std::vector<std::uint64_t> rows_;
};

}  // namespace rastile
