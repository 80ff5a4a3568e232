#include "runtime/platform.hpp"

#include "runtime/keys.hpp"

namespace rastile {

void name_keys(Platform& platform, Input& input) {
    for (int number = 0; number <= static_cast<int>(Control::key_slash); ++number) {
        const auto key = static_cast<Control>(number);
        if (follows_layout(key)) input.set_key_name(key, platform.key_name(key));
    }
}

std::vector<Color> straight_pixels(const Sprite& sprite, int scale) {
    const ConstImageView view = sprite.view();
    std::vector<Color> colors;
    for (int y = 0; y < view.size.height * scale; ++y) {
        for (int x = 0; x < view.size.width * scale; ++x) {
            colors.push_back(unpremultiply(view.at(x / scale, y / scale)));
        }
    }
    return colors;
}

}  // namespace rastile
