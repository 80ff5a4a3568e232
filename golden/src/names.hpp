#pragma once
#include <rastile/core/diagnostic.hpp>
#include <rastile/golden/report.hpp>

#include <filesystem>
#include <string>
#include <string_view>

namespace rastile::golden {

/// True if the name, as a path, stays within its folder on every system.
[[nodiscard]] bool is_case_name(std::string_view name);
/// Throws `bad-case-name` unless it is.
void check_case_name(std::string_view name, const Location& where);
/// The nearest name to any text.
[[nodiscard]] std::string to_case_name(std::string_view text);

[[nodiscard]] std::filesystem::path baseline_file(const std::filesystem::path& suite_folder,
                                                  std::string_view name);

/// `*` and `?` match within one part of a path, and `**` across parts. A backslash makes the next
/// character plain. Costs the product of the two lengths.
[[nodiscard]] bool matches_glob(std::string_view pattern, std::string_view text);
[[nodiscard]] bool is_glob(std::string_view pattern);

/// Valid UTF-8 on one line, with control characters spelt out.
[[nodiscard]] std::string printable(std::string_view text);
/// Such as `16 x 16 at (32, 0)`.
[[nodiscard]] std::string describe(Rect rect);

}  // namespace rastile::golden
