#pragma once
#include <rastile/raster/image_file.hpp>

#include <filesystem>
#include <optional>
#include <span>
#include <string>

namespace rastile::golden {

/// An image that is read from top to bottom, any number of times, and need never exist whole.
struct Picture {
    Size size;
    RowSource rows;

    [[nodiscard]] Rect bounds() const { return Rect::at({}, size); }
};

/// The pixels must outlive it.
[[nodiscard]] Picture picture_of(ConstImageView image);

/// Reads an image file; a large PNG, row by row. Throws as `load_image` does, and so can `rows`.
[[nodiscard]] Picture open_picture(const std::filesystem::path& file, const Limits& limits);

/// Empty unless the file is a PNG that is not interlaced, and has more than `least_pixels`.
[[nodiscard]] std::optional<Picture> open_png_rows(const std::filesystem::path& file,
                                                   std::int64_t least_pixels, const Limits& limits);

void save_picture(const std::filesystem::path& file, const Picture& picture, const PngOptions& png);

/// One pass over a picture, which must outlive it.
class RowCursor {
public:
    explicit RowCursor(const Picture& picture) : picture_(picture) {}

    /// Row `y`, valid until the next call; empty below the picture.
    [[nodiscard]] std::span<const Pixel> operator()(int y);

private:
    const Picture& picture_;
    ConstImageView held_;
    int top_ = 0;
};

/// A picture whose rows `fill(y, pixels)` computes.
[[nodiscard]] Picture computed_picture(Size size, std::function<void(int, Pixel*)> fill);

}  // namespace rastile::golden
