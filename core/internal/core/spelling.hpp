#pragma once
#include <span>
#include <string>
#include <string_view>

namespace rastile {

/// A user's text, made safe to print: valid UTF-8 on one line that cannot drive a terminal. Control
/// characters and invalid bytes are spelt out, as in `\n`, `\x1b` and `\u009b`.
[[nodiscard]] std::string printable(std::string_view text);
/// The same, keeping its line feeds.
[[nodiscard]] std::string printable_lines(std::string_view text);

/// `printable` in double quotes, for a message, and cut short if it is long.
[[nodiscard]] std::string in_quotes(std::string_view text);

/// With ASCII letters in lower case, whatever the locale.
[[nodiscard]] std::string lower_case(std::string_view text);

/// A remedy for a word that is not among `known`: `did you mean "size"?` if one of them is close,
/// and otherwise a list of them.
[[nodiscard]] std::string suggest(std::string_view word, std::span<const std::string_view> known);

}  // namespace rastile
