#pragma once
#include <filesystem>
#include <string>
#include <string_view>

// The commands that a report suggests.

namespace rastile::golden {

/// `rastile golden accept` for the result `name`, or for all if that is empty. `out` may be empty.
[[nodiscard]] std::string accept_command(const std::filesystem::path& suite,
                                         const std::filesystem::path& out,
                                         std::string_view name = {});

}  // namespace rastile::golden
