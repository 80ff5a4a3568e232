#pragma once
#include <string_view>

namespace rastile {

/// Whether a pattern matches a relative path, or a folder above it, much as in `.gitignore`: `*`
/// and `?` stay within one name, `**` stands for any number of folders, and a pattern with no
/// slash before its end matches at any depth. Costs at most the product of the two lengths.
[[nodiscard]] bool path_matches(std::string_view pattern, std::string_view path);

}  // namespace rastile
