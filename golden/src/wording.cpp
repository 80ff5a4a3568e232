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
    shown = decode_text(std::move(shown));
    // XML forbids U+FFFE and U+FFFF, even as references. Their neighbour U+FFFD stands for them.
    for (const std::string_view forbidden : {"\xEF\xBF\xBE", "\xEF\xBF\xBF"}) {
        for (auto at = shown.find(forbidden); at != shown.npos; at = shown.find(forbidden, at))
            shown[at + 2] = '\xBD';
    }
    return shown;
}

std::string describe(Rect rect) {
    return fmt::format("{} x {} at ({}, {})", rect.width, rect.height, rect.x, rect.y);
}

}  // namespace rastile::golden
