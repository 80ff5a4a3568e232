#pragma once
#include <rastile/core/diagnostic.hpp>

#include <filesystem>
#include <string>
#include <string_view>

namespace rastile::golden {

/// Throws `bad-case-name` unless the name, as a path, stays within its folder on every system.
void check_case_name(std::string_view name, const Location& where);
/// The nearest name to any text.
[[nodiscard]] std::string to_case_name(std::string_view text);

[[nodiscard]] std::filesystem::path baseline_file(const std::filesystem::path& suite_folder,
                                                  std::string_view name);

}  // namespace rastile::golden
