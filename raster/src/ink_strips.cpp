#include <algorithm>

#include "raster/block.hpp"

namespace rastile {
namespace {

InkStrip measure_strip(const Block& block, int left) {
    const int width = std::min(InkStrip::width, block.width - left);
    InkStrip strip{.top = InkStrip::tallest};
    int opaque_rows = 0;
    for (int y = 0; y < block.height; ++y) {
        const Pixel* const row = block.pixels + std::ptrdiff_t{y} * block.stride + left;
        const auto [least, greatest] = std::minmax_element(row, row + width);
        const auto next = static_cast<std::uint8_t>(y + 1);
        if (*greatest != 0) {
            if (strip.bottom == 0) strip.top = static_cast<std::uint8_t>(y);
            strip.bottom = next;
        }
        opaque_rows = *least >> 24 == 255 ? opaque_rows + 1 : 0;
        if (opaque_rows > strip.opaque_bottom - strip.opaque_top) {
            strip.opaque_top = static_cast<std::uint8_t>(next - opaque_rows);
            strip.opaque_bottom = next;
        }
    }
    return strip;
}

}  // namespace

std::vector<InkStrip> ink_strips_of(const Block& block) {
    // Each strip has a fixed cost, and only blending is dear enough to be worth avoiding.
    constexpr int least_side = 24;
    const int ink_rows = block.ink_bottom - block.ink_top;
    if (block.coverage != Coverage::translucent || block.width < least_side ||
        ink_rows < least_side || block.height > InkStrip::tallest ||
        std::int64_t{block.width} * block.height > largest_copied_area) {
        return {};
    }
    std::vector<InkStrip> strips;
    int blended_rows = 0;
    for (int left = 0; left < block.width; left += InkStrip::width) {
        const InkStrip strip = strips.emplace_back(measure_strip(block, left));
        blended_rows +=
            std::max(strip.bottom - strip.top, 0) - (strip.opaque_bottom - strip.opaque_top);
    }
    if (5 * blended_rows > 3 * ink_rows * std::ssize(strips)) return {};
    return strips;
}

}  // namespace rastile
