#include <rastile/core/diagnostic.hpp>
#include <rastile/runtime/game/panel.hpp>

namespace rastile {
namespace {

/// The column of the picture that a column of the panel shows; and likewise for rows.
int sliced(int place, int length, int before, int after, int source_length) {
    const bool cramped = length < before + after;
    if (place < (cramped ? std::int64_t{length} * before / (before + after) : before)) return place;
    if (cramped || place >= length - after) return source_length - (length - place);
    return before + (place - before) % (source_length - before - after);
}

}  // namespace

Sprite nine_slice(const Sprite& picture, Border border, Size size) {
    const ConstImageView source = picture.view();
    if (std::min({border.left, border.top, border.right, border.bottom}) < 0 ||
        border.left >= source.size.width - border.right ||
        border.top >= source.size.height - border.bottom) {
        throw Error("bad-argument", "a panel's border leaves no middle in its picture",
                    "give widths that are not negative, and add up to less than the picture's");
    }
    Image panel(size);
    for (int y = 0; y < size.height; ++y) {
        const Pixel* row =
            source.row(sliced(y, size.height, border.top, border.bottom, source.size.height));
        for (int x = 0; x < size.width; ++x) {
            panel.at(x, y) =
                row[sliced(x, size.width, border.left, border.right, source.size.width)];
        }
    }
    return Sprite(std::move(panel));
}

}  // namespace rastile
