#pragma once
#include <string>
#include <string_view>

namespace rastile {

/// Past the last code point, so no font holds it.
inline constexpr char32_t not_a_character = 0x110000;

/// Takes one character off the front of `text`, which must not be empty. Bytes that are not
/// UTF-8 give one `not_a_character` for each longest run that could have begun a character.
[[nodiscard]] char32_t take_character(std::string_view& text) noexcept;

[[nodiscard]] std::string to_utf8(char32_t character);

/// A name as Windows and macOS compare it: with its case folded and its accents decomposed. On the
/// web only ASCII is folded, which keeps 300 KB of Unicode tables out of a game.
[[nodiscard]] std::string fold_case(std::string_view name);

}  // namespace rastile
