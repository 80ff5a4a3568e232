#include "wording.hpp"

#include <fmt/core.h>

#include <utility>

#include "core/text_decoding.hpp"

namespace rastile::golden {

std::string printable(std::string_view text) {
    std::string shown;
    for (const char c : text) {
        shown += is_control(c) ? fmt::format("\\x{:02x}", static_cast<int>(c)) : std::string(1, c);
    }
    return decode_text(std::move(shown));
}

std::string describe(Rect rect) {
    return fmt::format("{} x {} at ({}, {})", rect.width, rect.height, rect.x, rect.y);
}

}  // namespace rastile::golden
