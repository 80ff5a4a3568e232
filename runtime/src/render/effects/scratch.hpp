#pragma once
#include <array>

#include "raster/canvas.hpp"

namespace rastile {

/// Room on the stack for a part of the frame, of any shape.
template <int most_pixels>
class Scratch {
public:
    explicit Scratch(Rect area) : area_(area) {}

    [[nodiscard]] Canvas canvas(const Canvas& like) {
        return like.onto({pixels_.data(), area_.size(), area_.width}, area_.origin());
    }

    /// The pixels that were drawn, which must have no other alphas than `coverage` allows.
    [[nodiscard]] Block block(Coverage coverage) const {
        return {.pixels = pixels_.data(),
                .stride = area_.width,
                .width = area_.width,
                .height = area_.height,
                .ink_bottom = area_.height,
                .ink_right = area_.width,
                .coverage = coverage};
    }

private:
    alignas(64) std::array<Pixel, most_pixels + block_padding> pixels_;
    Rect area_;
};

template <class Visit>
void for_each_piece(Rect area, Size piece, const Visit& visit) {
    for (int y = area.y; y < area.bottom(); y += piece.height) {
        for (int x = area.x; x < area.right(); x += piece.width)
            visit(area.intersected(Rect::at({x, y}, piece)));
    }
}

}  // namespace rastile
