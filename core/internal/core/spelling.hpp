#pragma once
#include <span>
#include <string>
#include <string_view>

namespace rastile {

/// A user's text in double quotes for a message: on one line, and cut short if it is long.
[[nodiscard]] std::string in_quotes(std::string_view text);

/// With ASCII letters in lower case, whatever the locale.
[[nodiscard]] std::string lower_case(std::string_view text);

/// A remedy for a word that is not among `known`: `did you mean "size"?` if one of them is close,
/// and otherwise a list of them.
[[nodiscard]] std::string suggest(std::string_view word, std::span<const std::string_view> known);

}  // namespace rastile
