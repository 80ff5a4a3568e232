#include <rastile/raster/color.hpp>

#include <charconv>

namespace rastile {

std::optional<Color> parse_color(std::string_view text) noexcept {
    if ((text.size() != 7 && text.size() != 9) || text.front() != '#') return std::nullopt;
    std::uint32_t value = 0;
    const char* const end = text.data() + text.size();
    if (std::from_chars(text.data() + 1, end, value, 16).ptr != end) return std::nullopt;
    return Color::rgb(value, text.size() == 9 ? static_cast<std::uint8_t>(value >> 24) : 255);
}

}  // namespace rastile
