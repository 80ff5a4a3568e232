#include <algorithm>

#include "raster/block.hpp"

namespace rastile {

std::size_t ink_mask_words(const Block& block) noexcept {
    if (block.width > InkMask::widest || block.height > InkMask::tallest) return 0;
    return InkMask::word_at(block.height, (block.width + 31) & -32, -32);
}

void add_ink_mask(Block& block, std::uint32_t* memory) noexcept {
    std::fill_n(memory, ink_mask_words(block), 0);
    for (int y = 0; y < block.height; ++y) {
        for (int x = 0; x < block.width; ++x) {
            const std::uint32_t inked = block.pixels[y * block.stride + x] != 0 ? 1 : 0;
            memory[InkMask::word_at(block.height, x, y)] |= inked << y % 32;
        }
    }
    block.ink_mask = memory;
}

}  // namespace rastile
