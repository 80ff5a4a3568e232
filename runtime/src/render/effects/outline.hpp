#pragma once
#include <vector>

#include "raster/block.hpp"

namespace rastile {

/// A picture, one pixel larger on each side, whose clear pixels take a colour wherever they share
/// an edge with ink.
class OutlinedBlock {
public:
    /// Reuses its memory.
    void assign(const Block& inner, Color color) {
        const Size size{inner.width + 2, inner.height + 2};
        const auto inner_at = [&](int x, int y) {
            const bool inside = Rect{1, 1, inner.width, inner.height}.contains(Point{x, y});
            return inside ? inner.pixels[std::ptrdiff_t{y - 1} * inner.stride + x - 1] : 0;
        };
        pixels_.resize(size.area() + block_padding);
        const ImageView view{pixels_.data(), size, size.width};
        for (int y = 0; y < size.height; ++y) {
            for (int x = 0; x < size.width; ++x) {
                const Pixel beside = inner_at(x - 1, y) | inner_at(x + 1, y) | inner_at(x, y - 1) |
                                     inner_at(x, y + 1);
                const Pixel own = inner_at(x, y);
                view.at(x, y) = own == 0 && beside != 0 ? premultiply(color) : own;
            }
        }
        block_ = classify(view);
    }

    [[nodiscard]] const Block& block() const { return block_; }

private:
    std::vector<Pixel> pixels_;
    Block block_;
};

}  // namespace rastile
