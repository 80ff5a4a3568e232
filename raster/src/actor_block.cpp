#include "actor_block.hpp"

#include <algorithm>

#include "raster/packed_cells.hpp"

namespace rastile {
namespace {

std::vector<std::uint32_t> ink_mask_of(const Block& block) {
    std::vector<std::uint32_t> mask(InkMask::word_at(block.height, (block.width + 31) & -32, -32));
    for (int y = 0; y < block.height; ++y) {
        for (int x = 0; x < block.width; ++x) {
            const std::uint32_t inked = block.pixels[y * block.stride + x] != 0 ? 1 : 0;
            mask[InkMask::word_at(block.height, x, y)] |= inked << y % 32;
        }
    }
    return mask;
}

/// Empty if the block has too many colours.
std::vector<Pixel> indexed_copy(const Block& block) {
    const int area = block.stride * block.height;
    std::vector<Pixel> copy(packed_colors + ceil_div(area, 4) + block_padding);
    Pixel* const colors = copy.data();
    auto* const indices = reinterpret_cast<std::uint8_t*>(colors + packed_colors);
    int used = 0;
    for (int at = 0; at < area; ++at) {
        const auto index = std::find(colors, colors + used, block.pixels[at]) - colors;
        if (index == packed_colors) return {};
        if (index == used) colors[used++] = block.pixels[at];
        indices[at] = static_cast<std::uint8_t>(index);
    }
    return copy;
}

}  // namespace

ActorBlock::ActorBlock(const Block& plain)
    : block_(plain), ink_mask_(ink_mask_of(plain)), indexed_(indexed_copy(plain)) {
    block_.ink_mask = ink_mask_.data();
    block_.indexed = indexed_.empty() ? nullptr : indexed_.data();
}

}  // namespace rastile
