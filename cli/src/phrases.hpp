#pragma once
#include <rastile/core/diagnostic.hpp>

#include <cstdint>
#include <string>
#include <string_view>

namespace rastile::cli {

/// A user's text with a space for each control character, so that it cannot drive a terminal and
/// keeps its columns.
[[nodiscard]] std::string printable(std::string_view text);

/// Such as `1 file` or `2 files`.
[[nodiscard]] std::string counted(std::int64_t count, std::string_view noun);

[[nodiscard]] const char* severity_word(const Diagnostic& diagnostic);
[[nodiscard]] std::string message_in_context(const Diagnostic& diagnostic);

/// `text` with `replacement` for each `part`.
[[nodiscard]] std::string replaced(std::string text, std::string_view part,
                                   std::string_view replacement);

}  // namespace rastile::cli
