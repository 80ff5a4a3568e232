#pragma once
#include "scene_file/effect_fields.hpp"

// A table in a scene file is an array with an entry for each row, or an object that describes one.

namespace rastile {

template <class Read>
[[nodiscard]] auto read_list(Json list, const Read& read_item) {
    std::vector<decltype(read_item(list))> items;
    for (const Json item : list.require(JsonKind::array).items()) items.push_back(read_item(item));
    return items;
}

/// Pixels a frame; [0, 0] if it is absent.
[[nodiscard]] Vec2 read_velocity(Json value);

[[nodiscard]] std::vector<Color> read_line_colors(Json value, int rows);
[[nodiscard]] std::vector<std::uint8_t> read_line_opacity(Json value, int rows);
[[nodiscard]] std::vector<std::uint8_t> read_line_palette(Json value, int rows);
[[nodiscard]] EffectChange read_line_scroll(Json value, int rows);
[[nodiscard]] EffectChange read_column_scroll(Json value, int frame_width);

}  // namespace rastile
