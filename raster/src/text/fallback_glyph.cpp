#include "text/fallback_glyph.hpp"

namespace rastile {

Glyph fallback_glyph(const Font& font, Size room) {
    for (const char32_t stand_in : {U'\uFFFD', U'?'}) {
        const auto found = font.glyphs.find(stand_in);
        if (found != font.glyphs.end() && !found->second.sprite.empty()) return found->second;
    }
    constexpr int longest_side = 256;
    Image box(
        {std::clamp(room.width - 1, 1, longest_side), std::clamp(room.height - 1, 1, longest_side)},
        premultiply(white));
    for (int y = 1; y < box.height() - 1; ++y) {
        for (int x = 1; x < box.width() - 1; ++x) box.at(x, y) = 0;
    }
    return {Sprite(std::move(box)), {}, room.width};
}

}  // namespace rastile
