#pragma once
#include <optional>
#include <string_view>

namespace rastile {

/// Reads a decimal number, whatever the locale. Empty unless it is finite and, but for white space,
/// the whole of `text`.
[[nodiscard]] std::optional<double> parse_number(std::string_view text);

}  // namespace rastile
