#pragma once
#include <span>
#include <string>
#include <string_view>

namespace rastile {

/// Whether a glob matches all of a path. `*`, `?` and sets such as `[a-c]` or `[!0-9]` match within
/// one name, and `**` across folders. A backslash makes the next character plain. Costs the product
/// of the two lengths.
[[nodiscard]] bool matches_glob(std::string_view glob, std::string_view path);

/// Whether the lines of a `.gitignore` would ignore the file at a relative path. One thing differs,
/// for patterns written on Windows: a backslash is a slash unless it comes before one of `[]!#` or
/// a space.
[[nodiscard]] bool matches_ignore_patterns(std::span<const std::string> patterns,
                                           std::string_view path);

}  // namespace rastile
