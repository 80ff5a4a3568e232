#pragma once
#include <vector>

#include "raster/block.hpp"

namespace rastile {

/// A small block, with the ink mask and indexed copy that make many actors faster to draw.
class ActorBlock {
public:
    [[nodiscard]] static bool suits(const Block& block) noexcept {
        return block.width <= InkMask::widest && block.height <= InkMask::tallest;
    }

    explicit ActorBlock(const Block& plain);
    ActorBlock(const ActorBlock&) = delete;
    ActorBlock& operator=(const ActorBlock&) = delete;

    [[nodiscard]] const Block& block() const noexcept { return block_; }

private:
    Block block_;
    std::vector<std::uint32_t> ink_mask_;
    std::vector<Pixel> indexed_;
};

}  // namespace rastile
