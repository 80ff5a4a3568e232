#pragma once
#include <string_view>

namespace rastile::golden {

/// `*` and `?` match within one part of a path, and `**` across parts. A backslash makes the next
/// character plain. Costs the product of the two lengths.
[[nodiscard]] bool matches_glob(std::string_view pattern, std::string_view text);
[[nodiscard]] bool is_glob(std::string_view pattern);

}  // namespace rastile::golden
