#pragma once
#include <rastile/runtime/map_picture.hpp>

#include <string_view>

namespace rastile {

/// Takes a colour as `parse_color` does, `transparent`, or `map` for each map's own background.
/// Returns false on anything else.
[[nodiscard]] inline bool set_background(PictureOptions& options, std::string_view word) {
    options.content.background = word == "map";
    options.background = word == "transparent" ? transparent : parse_color(word);
    return options.content.background || options.background;
}

}  // namespace rastile
