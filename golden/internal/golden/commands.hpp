#pragma once
#include <rastile/golden/suite.hpp>

#include <filesystem>
#include <string>
#include <string_view>

// The commands that a report suggests.

namespace rastile::golden {

/// `rastile golden accept` for the result `name`, or for all if that is empty. `out` may be empty.
[[nodiscard]] std::string accept_command(const std::filesystem::path& suite,
                                         const std::filesystem::path& out,
                                         std::string_view name = {});
/// The same, for the results that `file` alone explains.
[[nodiscard]] std::string accept_cause_command(const std::filesystem::path& suite,
                                               const std::filesystem::path& out,
                                               const std::string& file);

/// Where a baseline is, from the suite's folder.
[[nodiscard]] std::string baseline_path(std::string_view name, Store store);

}  // namespace rastile::golden
