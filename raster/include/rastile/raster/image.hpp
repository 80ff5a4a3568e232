#pragma once
#include <rastile/core/geometry.hpp>
#include <rastile/raster/color.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <type_traits>
#include <vector>

namespace rastile {
namespace detail {
struct ImageSerial;
}  // namespace detail

/// A non-owning view of pixels, which must outlive it. `row` and `at` do no bounds checking.
template <class PixelType>
struct BasicImageView {
    PixelType* pixels = nullptr;  ///< The top-left pixel.
    Size size;
    /// The row pitch in pixels (bytes / 4). Negative for a bottom-up image.
    std::ptrdiff_t stride = 0;

    [[nodiscard]] PixelType* row(int y) const { return pixels + y * stride; }
    [[nodiscard]] PixelType& at(int x, int y) const { return row(y)[x]; }
    [[nodiscard]] Rect bounds() const { return Rect::at({}, size); }

    /// The part of the view within `area`.
    [[nodiscard]] BasicImageView cropped(Rect area) const {
        const Rect inside = bounds().intersected(area);
        return {row(inside.y) + inside.x, inside.size(), stride};
    }

    operator BasicImageView<const Pixel>() const { return {pixels, size, stride}; }
};

using ImageView = BasicImageView<Pixel>;
using ConstImageView = BasicImageView<const Pixel>;

/// The data of an indexed-colour (paletted) image.
struct Indexing {
    std::vector<std::uint8_t> indices;  ///< One per pixel, row by row.
    std::vector<Color> palette;         ///< Up to 256 colours, covering every index used.
};

/// An image that owns its pixels. Rows are contiguous, and the first is aligned to a cache line.
/// Copying an image copies the pixels. Views are valid until it is assigned to or destroyed.
class Image {
public:
    Image() = default;
    /// Throws `bad-argument` unless each side is from 0 to `max_coordinate`.
    explicit Image(Size size, Pixel fill = 0);
    /// Copies the pixels.
    explicit Image(ConstImageView source);
    /// Makes an indexed-colour image, and keeps `indexing`. Throws `bad-argument` unless there is
    /// an index for each pixel and a colour for each index.
    Image(Size size, Indexing indexing);
    Image(const Image& other) : Image(other.view()) { indexing_ = other.indexing_; }
    Image(Image&& other) noexcept;
    Image& operator=(Image other) noexcept;
    ~Image() = default;

    [[nodiscard]] Size size() const { return size_; }
    [[nodiscard]] int width() const { return size_.width; }
    [[nodiscard]] int height() const { return size_.height; }
    [[nodiscard]] Rect bounds() const { return Rect::at({}, size_); }

    [[nodiscard]] ImageView view() { return {pixels_.get(), size_, size_.width}; }
    [[nodiscard]] ConstImageView view() const { return {pixels_.get(), size_, size_.width}; }
    operator ImageView() & { return view(); }
    operator ConstImageView() const& { return view(); }

    /// The pixel must be within `bounds`.
    [[nodiscard]] Pixel& at(int x, int y) { return view().at(x, y); }
    [[nodiscard]] Pixel at(int x, int y) const { return view().at(x, y); }

    /// The indices and palette that the image was made from, or null for a true-colour image.
    /// Copies share them, and writing to the pixels does not update them.
    [[nodiscard]] const Indexing* indexing() const { return indexing_.get(); }

    /// Compares the size and the pixels.
    friend bool operator==(const Image& a, const Image& b);

private:
    friend struct detail::ImageSerial;

    struct Release {
        void operator()(Pixel* pixels) const noexcept;
    };

    void allocate(Size size);

    Size size_;
    std::unique_ptr<Pixel, Release> pixels_;
    std::shared_ptr<const Indexing> indexing_;
    std::uint64_t serial_ = 0;
};

/// A hash of the size and pixels, identical on every machine and for any stride. It is meant for
/// comparing frames, and is not cryptographic.
[[nodiscard]] std::uint64_t hash_pixels(ConstImageView image) noexcept;

}  // namespace rastile
