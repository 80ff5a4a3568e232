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

/// The name, with any part that is too long for a file system cut short and made unique.
[[nodiscard]] std::string fitted_name(std::string_view name, std::size_t extension_length);
/// A name that every system allows, and that no other name gives. Most names are their own.
[[nodiscard]] std::string portable_name(std::string_view name, std::size_t extension_length);
[[nodiscard]] bool windows_forbids(std::string_view name);

}  // namespace rastile::golden
