#pragma once
#include <array>
#include <utility>

#include "raster/canvas.hpp"

namespace rastile {

/// Collects blits, so that one call to the kernel draws many.
class BlitBatch {
public:
    explicit BlitBatch(const Canvas& canvas, const Paint& paint = {})
        : canvas_(canvas), paint_(paint) {}

    void add(Blit blit) {
        blits_[count_++] = blit;
        if (count_ == blits_.size()) flush();
    }
    void flush() {
        if (count_ != 0) canvas_.draw({blits_.data(), std::exchange(count_, 0)}, paint_);
    }

private:
    const Canvas& canvas_;
    Paint paint_;
    std::array<Blit, 64> blits_;
    std::size_t count_ = 0;
};

}  // namespace rastile
