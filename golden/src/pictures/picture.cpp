#include "pictures/picture.hpp"

#include <algorithm>

#include "core/file.hpp"

namespace rastile::golden {

Picture picture_of(ConstImageView image) {
    return {image.size, [image](int top, int wanted) {
                return image.cropped({0, top, image.size.width, wanted});
            }};
}

Picture open_picture(const std::filesystem::path& file, const Limits& limits) {
    // Whole images decode faster, and in every format.
    constexpr std::int64_t most_pixels_held_whole = 1 << 21;
    if (auto rows = open_png_rows(file, most_pixels_held_whole, limits)) return std::move(*rows);
    const auto image = std::make_shared<const Image>(load_image(file, {.limits = limits}));
    return {image->size(),
            [image](int top, int wanted) { return picture_of(*image).rows(top, wanted); }};
}

void save_picture(const std::filesystem::path& file, const Picture& picture,
                  const PngOptions& png) {
    OutputFile output(file);
    stream_png(
        picture.size, picture.rows, [&](std::string_view bytes) { output.write(bytes); }, png);
    output.commit();
}

std::span<const Pixel> RowCursor::operator()(int y) {
    if (y >= picture_.size.height) return {};
    if (y < top_ || y >= top_ + held_.size.height) {
        held_ = picture_.rows(y, picture_.size.height - y);
        top_ = y;
    }
    return {held_.row(y - top_), static_cast<std::size_t>(picture_.size.width)};
}

Picture computed_picture(Size size, std::function<void(int, Pixel*)> fill) {
    constexpr int strip_pixels = 1 << 18;
    const int strip_rows = std::clamp(strip_pixels / std::max(size.width, 1), 1, size.height);
    const auto strip = std::make_shared<Image>(Size{size.width, strip_rows});
    return {size, [size, strip, fill = std::move(fill)](int top, int wanted) -> ConstImageView {
                const int count = std::min({wanted, strip->height(), size.height - top});
                for (int y = 0; y < count; ++y) fill(top + y, strip->view().row(y));
                return strip->view().cropped({0, 0, size.width, count});
            }};
}

}  // namespace rastile::golden
