#pragma once
#include <string>

#include "core/json.hpp"
#include "tilemap/reading.hpp"

/// The reader of LDtk projects.
namespace rastile::ldtk {

/// No level, tile or offset is larger, which keeps sums of them far from overflowing.
inline constexpr int largest_length = 1 << 24;

[[nodiscard]] inline Locator at(Json value) {
    return [value] { return value.where(); };
}

[[nodiscard]] inline std::string text_of(Json value) {
    return std::string(value.string_or());
}

[[nodiscard]] inline int length_of(Json value, int lowest = 0) {
    return value.as_int(lowest, largest_length);
}

[[nodiscard]] inline int offset_of(Json value) {
    return value.int_or(0, -largest_length, largest_length);
}

[[nodiscard]] inline Point point_of(Json pair) {
    const Json::Range items = pair.items(2);
    return {offset_of(items[0]), offset_of(items[1])};
}

/// From 0 to 1 in the file, and opaque if absent.
[[nodiscard]] inline std::uint8_t opacity_of(Json value) {
    return static_cast<std::uint8_t>(snap(std::clamp(value.number_or(1), 0.0, 1.0) * 255 + 0.5));
}

/// Nothing if absent, or with a warning if it is not a colour.
[[nodiscard]] std::optional<Color> color_of(Json value, Reading& reading);

}  // namespace rastile::ldtk
