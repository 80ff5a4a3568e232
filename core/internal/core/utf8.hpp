#pragma once
#include <cstddef>
#include <string_view>

namespace rastile {

/// Past the last code point, so no font holds it.
inline constexpr char32_t not_a_character = 0x110000;

/// Takes one character off the front of `text`, which must not be empty. Bytes that are not
/// UTF-8 give one `not_a_character` for each longest run that could have begun a character.
[[nodiscard]] constexpr char32_t take_character(std::string_view& text) noexcept {
    const unsigned lead = static_cast<unsigned char>(text.front());
    text.remove_prefix(1);
    if (lead < 0x80) return lead;
    if (lead < 0xC2 || lead > 0xF4) return not_a_character;
    const int followers = lead < 0xE0 ? 1 : lead < 0xF0 ? 2 : 3;
    // The second byte's range rules out overlong forms, surrogates and values past U+10FFFF.
    unsigned lowest = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
    unsigned highest = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
    char32_t character = lead & (0x3FU >> followers);
    for (int taken = 0; taken < followers; ++taken, lowest = 0x80, highest = 0xBF) {
        const unsigned byte = text.empty() ? 0 : static_cast<unsigned char>(text.front());
        if (byte < lowest || byte > highest) return not_a_character;
        character = character << 6 | (byte & 0x3F);
        text.remove_prefix(1);
    }
    return character;
}

}  // namespace rastile
